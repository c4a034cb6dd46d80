package hob.app.dog;

import android.content.Context;
import android.os.PowerManager;
import hob.app.Core;
import hob.app.Json;
import hob.app.Power;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * An open dongle, and the failsafe. The dog does what it was last told for ever, so it is stopped
 * from here if the core ends, or falls silent while it may be moving. The main thread has no part
 * in that.
 */
final class Tether {
    private static final byte[] STOP = {'J'};
    private static final String STOPPED = "J OK";
    private static final long SILENCE_MS = 2000;
    private static final long RETRY_MS = 100;
    private static final int MOST_STOPS = 100;
    private static final long FAILED_READ_MS = 10;
    private static final long AWAKE_MS = 15000;

    /** Some of the core's own replies may be still to come, so one proves little. */
    private static final int CONFIRMATIONS = 3;

    final long id;
    final String path;

    private final Serial serial;
    private final PowerManager.WakeLock awake;
    private final AtomicInteger confirmations = new AtomicInteger();
    private final Thread reader;
    private final Thread writer;
    private volatile boolean reading = true;

    // The lock guards these.
    private final Queue<byte[]> outbox = new ArrayDeque<>();
    private boolean moving;
    private long vouchedAt;
    private int stopsLeft;
    private boolean closed;

    Tether(Context context, long id, Serial serial) {
        this.id = id;
        this.serial = serial;
        path = serial.path;
        awake = Power.newLock(context, "dog");
        reader = new Thread("hob-dog-reader") {
            @Override
            public void run() {
                readAll();
            }
        };
        writer = new Thread("hob-dog-writer") {
            @Override
            public void run() {
                writeAll();
            }
        };
        reader.start();
        writer.start();
    }

    private static long nowMs() {
        return System.nanoTime() / 1000000;
    }

    synchronized void write(byte[] bytes) {
        if (!closed) {
            outbox.add(bytes);
            notifyAll();
        }
    }

    /** A core that was only frozen takes over again. A phone that slept could stop nothing. */
    synchronized void vouch(boolean mayBeMoving) {
        if (closed) {
            return;
        }
        moving = mayBeMoving;
        vouchedAt = nowMs();
        stopsLeft = 0;
        if (moving) {
            awake.acquire(AWAKE_MS);
        } else {
            awake.release();
        }
        notifyAll();
    }

    synchronized void close(boolean hasStopped) {
        if (!closed && !hasStopped) {
            outbox.clear();
            beginStopping();
        }
        closed = true;
        notifyAll();
    }

    /** It has been unplugged. */
    synchronized void lose() {
        if (!closed) {
            Core.tell("dog.lost", Json.of("id", id));
        }
        stopsLeft = 0;
        close(true);
    }

    void awaitEnd() throws InterruptedException {
        close(false);
        writer.join();
    }

    private void beginStopping() {
        moving = false;
        stopsLeft = MOST_STOPS;
        confirmations.set(0);
    }

    /** Null at the end. */
    private synchronized byte[] next() throws InterruptedException {
        if (stopsLeft > 0 && stopsLeft < MOST_STOPS) {
            wait(RETRY_MS);
        }
        while (outbox.isEmpty()) {
            long patience = vouchedAt + SILENCE_MS - nowMs();

            if (stopsLeft > 0 && confirmations.get() < CONFIRMATIONS) {
                stopsLeft--;
                return STOP;
            }
            stopsLeft = 0;
            if (closed) {
                return null;
            } else if (moving && patience <= 0) {
                beginStopping();
            } else {
                wait(moving ? patience : 0);
            }
        }
        return outbox.remove();
    }

    private void writeAll() {
        try {
            for (byte[] bytes = next(); bytes != null; bytes = next()) {
                serial.write(bytes);
            }
            reading = false;
            reader.join();
        } catch (InterruptedException ended) {
            Thread.currentThread().interrupt();
        } finally {
            serial.close();
            awake.release();
        }
    }

    private void readAll() {
        StringBuilder recent = new StringBuilder();

        while (reading) {
            byte[] bytes = serial.read();

            if (bytes == null) {
                LockSupport.parkNanos(FAILED_READ_MS * 1000000);
            } else if (bytes.length > 0) {
                countConfirmations(recent.append(new String(bytes, StandardCharsets.US_ASCII)));
                pass(bytes);
            }
        }
    }

    /** Once it is closed, its id may be that of a new core's port. */
    private synchronized void pass(byte[] bytes) {
        if (!closed) {
            Core.tell("dog.read", Json.of("id", id, "bytes", bytes));
        }
    }

    /** Keeps only what may begin another. */
    private void countConfirmations(StringBuilder recent) {
        for (int at = recent.indexOf(STOPPED); at >= 0; at = recent.indexOf(STOPPED, at + 1)) {
            confirmations.incrementAndGet();
        }
        recent.delete(0, Math.max(0, recent.length() - STOPPED.length() + 1));
    }
}
