package hob.app;

import android.content.Context;
import android.os.Handler;
import android.os.Looper;
import android.os.SystemClock;
import android.util.Log;
import hob.app.system.Surroundings;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import org.json.JSONException;
import org.json.JSONObject;

/** Keeps one core running, and starts another when Android has killed it. */
final class Keeper {
    private static final long FIRST_DELAY_MS = 250;
    private static final long LONGEST_DELAY_MS = 60_000;
    /** A core that has lived this long was not failing to start. */
    private static final long STEADY_MS = 60_000;
    private static final int FAILURES_BEFORE_SAYING = 4;
    private static final int MAX_WAITING = 1000;

    private final Context context;
    private final Handler main = new Handler(Looper.getMainLooper());
    // These belong to the main thread.
    private Switchboard board;
    private int failures;
    // The lock guards these.
    private final Queue<String> waiting = new ArrayDeque<>();
    private Line line;
    private boolean awake;
    private boolean ready;
    private boolean closed;
    private volatile String trouble;

    private final Runnable start = new Runnable() {
        @Override
        public void run() {
            final Switchboard present = board != null ? board
                    : new Switchboard(context.getMainExecutor(), Parts.make(context));

            board = present;
            new Thread("core") {
                @Override
                public void run() {
                    live(present);
                }
            }.start();
        }
    };

    Keeper(Context context) {
        this.context = context;
    }

    synchronized void wake() {
        if (!awake && !closed) {
            awake = true;
            main.post(start);
        }
    }

    synchronized boolean isReady() {
        return ready;
    }

    String trouble() {
        return trouble;
    }

    synchronized void tell(String frame) {
        if (line != null) {
            line.send(frame);
        }
    }

    synchronized void deliver(String frame) {
        if (ready) {
            line.send(frame);
            return;
        }
        if (waiting.size() == MAX_WAITING) {
            waiting.remove();
        }
        waiting.add(frame);
    }

    void close() {
        synchronized (this) {
            closed = true;
            if (line != null) {
                line.hangUp();
            }
        }
        main.removeCallbacksAndMessages(null);
        if (board != null) {
            board.announce(false);
        }
    }

    private synchronized void post(Runnable work) {
        if (!closed) {
            main.post(work);
        }
    }

    private synchronized void setLine(Line current) {
        line = current;
        ready = false;
        if (closed && line != null) {
            line.hangUp();
        }
    }

    /** A whole run, on a thread of its own. */
    private void live(final Switchboard switchboard) {
        long began = SystemClock.elapsedRealtime();
        String problem;

        try {
            final Line current = new Line(Surroundings.prepareCore(context).start());

            setLine(current);
            int status = current.attend(new Line.Reader() {
                @Override
                public void take(JSONObject frame) throws JSONException {
                    if (frame.optString("kind").equals("ready")) {
                        greet(current);
                    } else {
                        switchboard.take(current, frame);
                    }
                }
            });
            problem = status == 0 ? null : "(" + status + ") " + current.lastWords();
        } catch (IOException | InterruptedException | RuntimeException failure) {
            problem = failure.toString();
        }
        setLine(null);
        switchboard.cancelAll();
        mourn(problem, SystemClock.elapsedRealtime() - began);
    }

    private void greet(final Line greeted) {
        post(new Runnable() {
            @Override
            public void run() {
                trouble = null;
                Foreground.showProblem(null);
                // What waited may rest on what the parts report now.
                board.announce(true);
                flush(greeted);
            }
        });
    }

    private synchronized void flush(Line greeted) {
        ready = line == greeted;
        while (ready && !waiting.isEmpty()) {
            line.send(waiting.remove());
        }
    }

    /** With no problem, the core was asked to quit. */
    private void mourn(final String problem, final long livedMs) {
        post(new Runnable() {
            @Override
            public void run() {
                board.announce(false);
                if (problem == null && rest()) {
                    Foreground.stop();
                    return;
                }
                Log.w(Core.TAG, "The core has ended: " + problem);
                trouble = problem;
                failures = livedMs < STEADY_MS ? failures + 1 : 1;
                if (failures >= FAILURES_BEFORE_SAYING) {
                    Foreground.showProblem(problem);
                }
                main.postDelayed(start,
                        Math.min(FIRST_DELAY_MS << Math.min(failures - 1, 16), LONGEST_DELAY_MS));
            }
        });
    }

    /** Not while something waits for a core. */
    private synchronized boolean rest() {
        awake = !waiting.isEmpty();
        return !awake;
    }
}
