package hob.app.voice;

import android.media.AudioTimestamp;
import android.media.AudioTrack;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowAudioTrack;

/** Plays in real time. Like Android's, it starts only on a full buffer, also after running dry. */
@Implements(AudioTrack.class)
public class Loudspeaker extends ShadowAudioTrack {
    /** Of the samples that have been played, those of {@link Reader#LEVEL}. */
    static final AtomicInteger SPEECH = new AtomicInteger();
    static final AtomicInteger OPEN = new AtomicInteger();

    private static final int RATE = 24000;
    private static final int CAPACITY = 4800;
    private static final int LATENCY = 1200;

    private final Queue<Short> buffer = new ArrayDeque<>();
    private final Queue<Short> wire = new ArrayDeque<>();
    private boolean running;
    private long movedAt;
    private int head;

    private void move() {
        long now = System.nanoTime();
        long due = running ? (now - movedAt) * RATE / 1_000_000_000 : 0;

        movedAt = now;
        for (; due > 0 && !buffer.isEmpty(); due--, head++) {
            wire.add(buffer.remove());
        }
        while (wire.size() > LATENCY) {
            SPEECH.addAndGet(wire.remove() == Reader.LEVEL ? 1 : 0);
        }
        running = buffer.size() == CAPACITY || running && !buffer.isEmpty();
    }

    @Implementation
    @Override
    protected void play() {
        OPEN.incrementAndGet();
    }

    @Implementation
    protected void pause() {
    }

    @Implementation
    protected void release() {
        OPEN.decrementAndGet();
    }

    @Implementation
    protected int getBufferSizeInFrames() {
        return CAPACITY;
    }

    @Implementation
    protected int write(ByteBuffer bytes, int count, int mode) {
        int taken = 0;

        move();
        for (; taken < count && buffer.size() < CAPACITY; taken += 2) {
            buffer.add(Short.reverseBytes(bytes.getShort()));
        }
        move();
        return taken;
    }

    @Implementation
    @Override
    protected int getPlaybackHeadPosition() {
        move();
        return head;
    }

    @Implementation
    protected boolean getTimestamp(AudioTimestamp stamp) {
        stamp.framePosition = head - wire.size();
        stamp.nanoTime = System.nanoTime();
        return true;
    }
}
