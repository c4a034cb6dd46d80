package hob.app.voice;

import android.media.AudioRecord;
import android.media.AudioRecordingConfiguration;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** A microphone that gives what has been said, and otherwise silence, in real time. */
@Implements(AudioRecord.class)
public class Room {
    static final AtomicInteger OPEN = new AtomicInteger();
    static final Queue<Short> SAID = new ConcurrentLinkedQueue<>();
    static volatile boolean silenced;

    private boolean released;

    /** After a pause, a vowel whose pitch and loudness waver as a voice's do. */
    static void say() {
        double phase = 0;

        for (int i = -16000; i < 16000; i++) {
            double t = Math.max(0, i) / 16000.0;
            double wave = 0;

            phase += 2 * Math.PI * (130 + 30 * Math.sin(7 * t)) / 16000;
            for (int harmonic = 1; harmonic < 12; harmonic++) {
                wave += Math.sin(harmonic * phase) / harmonic;
            }

            SAID.add((short) (6000 * wave * Math.abs(Math.sin(4 * Math.PI * t))));
        }
    }

    @Implementation
    protected void __constructor__(int source, int rate, int channels, int encoding, int size) {
        OPEN.incrementAndGet();
    }

    @Implementation
    protected void startRecording() {
    }

    @Implementation
    protected int read(byte[] into, int offset, int count) {
        ByteBuffer bytes = ByteBuffer.wrap(into, offset, count).order(ByteOrder.LITTLE_ENDIAN);

        LockSupport.parkNanos(count * 1_000_000L / 32);
        while (bytes.hasRemaining()) {
            bytes.putShort(Objects.requireNonNullElse(SAID.poll(), (short) 0));
        }
        return count;
    }

    @Implementation
    protected AudioRecordingConfiguration getActiveRecordingConfiguration() {
        return new AudioRecordingConfiguration(0, 0, 0, null, null, 0, "hob.app", 0, silenced, 0,
                null, null);
    }

    /** The finalizer calls it again. */
    @Implementation
    protected void release() {
        OPEN.addAndGet(released ? 0 : -1);
        released = true;
    }
}
