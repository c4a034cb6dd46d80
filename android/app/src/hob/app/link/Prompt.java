package hob.app.link;

import android.app.Activity;
import android.content.Context;
import android.os.CancellationSignal;
import android.os.Handler;
import android.os.Looper;
import hob.app.R;
import hob.app.Refusal;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** A yes or a no that the person gives on the {@link Stage}. */
abstract class Prompt {
    private static final long SHOWING_S = 15;

    private final CountDownLatch shown = new CountDownLatch(1);
    private final CountDownLatch answered = new CountDownLatch(1);
    private final CancellationSignal over = new CancellationSignal();
    private volatile boolean confirmed;
    private volatile String failure;

    /** On the main thread. What it shows must go when `over` is cancelled. */
    abstract void show(Activity stage, CancellationSignal over);

    /** Blocks until it is answered, or the thread is interrupted. */
    final boolean ask(final Context context) throws Refusal, InterruptedException {
        Handler main = new Handler(Looper.getMainLooper());

        main.post(new Runnable() {
            @Override
            public void run() {
                Stage.enter(context, Prompt.this);
            }
        });
        try {
            if (!shown.await(SHOWING_S, TimeUnit.SECONDS)) {
                throw Refusal.denied(context.getString(R.string.link_no_stage));
            }
            answered.await();
        } finally {
            main.post(new Runnable() {
                @Override
                public void run() {
                    answer(false);
                }
            });
        }
        if (failure != null) {
            throw new Refusal(failure);
        }
        return confirmed;
    }

    final boolean isShown() {
        return shown.getCount() == 0;
    }

    final void showOnce(Activity stage) {
        if (!isShown()) {
            shown.countDown();
            show(stage, over);
        }
    }

    /** On the main thread. Only the first counts. */
    final void answer(boolean isYes) {
        if (answered.getCount() == 0) {
            return;
        }
        confirmed = isYes;
        Stage.exit(this);
        answered.countDown();
        shown.countDown();
        over.cancel();
    }

    final void fail(CharSequence sentence) {
        if (answered.getCount() > 0) {
            failure = sentence.toString();
            answer(false);
        }
    }
}
