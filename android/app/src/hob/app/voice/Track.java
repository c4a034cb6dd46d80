package hob.app.voice;

import android.media.AudioAttributes;
import android.media.AudioFormat;
import android.media.AudioTimestamp;
import android.media.AudioTrack;
import android.util.Log;
import hob.app.Core;
import hob.app.Json;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * One playback, on a thread of its own. An AudioTrack starts only when its buffer is full, also
 * after running dry, so sound that is stuck there is pushed out with silence, which the position
 * leaves out. Counts are in samples.
 */
final class Track implements Runnable {
    static final AudioAttributes SPEECH = new AudioAttributes.Builder()
            .setUsage(AudioAttributes.USAGE_ASSISTANT)
            .setContentType(AudioAttributes.CONTENT_TYPE_SPEECH)
            .build();

    private static final long TICK_MS = 20;
    private static final int STUCK_TICKS = 3;
    private static final int DEAD_TICKS = 500;
    private static final int BUFFERS_A_SECOND = 10;

    private final long id;
    private final int rate;

    // The lock guards these.
    private final Queue<ByteBuffer> queue = new ArrayDeque<>();
    private boolean draining;
    private boolean closed;
    private boolean idle;

    // These are the thread's.
    private final Queue<long[]> silences = new ArrayDeque<>();
    private final AudioTimestamp stamp = new AudioTimestamp();
    private AudioTrack track;
    private long fed;
    private long padded;
    private long skipped;
    private long heard;
    private int stillTicks;

    Track(long id, int rate) {
        this.id = id;
        this.rate = rate;
        new Thread(this, "hob-speaker").start();
    }

    synchronized void write(byte[] samples) {
        queue.add(ByteBuffer.wrap(samples));
        if (idle) {
            notifyAll();
        }
    }

    synchronized void drain() {
        draining = true;
        notifyAll();
    }

    /** With null, all has been heard. */
    synchronized void end(String why) {
        if (!closed) {
            Core.tell("audio.ended", Json.of("id", id, "why", why));
        }
        close();
    }

    synchronized void close() {
        closed = true;
        notifyAll();
    }

    @Override
    public void run() {
        try {
            track = open();
            track.play();
            while (awaitWork()) {
                feed();
                follow();
            }
            track.pause();
            track.flush();
        } catch (RuntimeException | InterruptedException failure) {
            Log.w(Core.TAG, "The speaker failed.", failure);
            end(String.valueOf(failure.getMessage()));
        } finally {
            if (track != null) {
                track.release();
            }
        }
    }

    private AudioTrack open() {
        int least = AudioTrack.getMinBufferSize(rate, AudioFormat.CHANNEL_OUT_MONO,
                AudioFormat.ENCODING_PCM_16BIT);

        return new AudioTrack.Builder()
                .setAudioAttributes(SPEECH)
                .setAudioFormat(new AudioFormat.Builder()
                        .setSampleRate(rate)
                        .setChannelMask(AudioFormat.CHANNEL_OUT_MONO)
                        .setEncoding(AudioFormat.ENCODING_PCM_16BIT)
                        .build())
                .setBufferSizeInBytes(Math.max(least, rate / BUFFERS_A_SECOND * 2))
                .build();
    }

    private synchronized boolean awaitWork() throws InterruptedException {
        if (!closed && (heard < fed || stillTicks > 0)) {
            wait(TICK_MS);
        }
        while (!closed && queue.isEmpty() && heard == fed) {
            if (draining) {
                end(null);
            } else {
                idle = true;
                wait();
                idle = false;
            }
        }
        return !closed;
    }

    private synchronized ByteBuffer next() {
        while (!queue.isEmpty() && !queue.peek().hasRemaining()) {
            queue.remove();
        }
        return queue.peek();
    }

    private synchronized boolean isDraining() {
        return draining;
    }

    private int offer(ByteBuffer bytes) {
        int taken = track.write(bytes, bytes.remaining(), AudioTrack.WRITE_NON_BLOCKING);

        if (taken < 0) {
            throw new IllegalStateException("AudioTrack's error " + taken);
        }
        return taken / 2;
    }

    private void feed() {
        for (ByteBuffer bytes = next(); bytes != null; bytes = next()) {
            fed += offer(bytes);
            if (bytes.hasRemaining()) {
                return;
            }
        }
        if (heard < fed && (stillTicks >= STUCK_TICKS || isDraining())) {
            int count = offer(ByteBuffer.allocate(track.getBufferSizeInFrames() * 2));

            silences.add(new long[] {fed + padded, count});
            padded += count;
        }
    }

    /** The head is where the mixer reads. The timestamp is what has left the speaker, later. */
    private long presented() {
        long head = Integer.toUnsignedLong(track.getPlaybackHeadPosition());

        if (!track.getTimestamp(stamp)) {
            return head;
        }
        return Math.min(head, stamp.framePosition
                + (System.nanoTime() - stamp.nanoTime) / 1000 * rate / 1000000);
    }

    private void follow() {
        long at = presented();

        while (!silences.isEmpty() && silences.peek()[0] + silences.peek()[1] <= at) {
            skipped += silences.remove()[1];
        }

        long real = (silences.isEmpty() ? at : Math.min(at, silences.peek()[0])) - skipped;
        if (Math.min(real, fed) > heard) {
            heard = Math.min(real, fed);
            stillTicks = 0;
            Core.tell("audio.position", Json.of("id", id, "samples", heard));
        } else if (++stillTicks > DEAD_TICKS) {
            throw new IllegalStateException("the speaker does not play");
        }
    }
}
