package hob.app.link;

import android.app.Activity;
import android.content.Context;
import android.content.Intent;
import android.os.Bundle;
import android.os.Handler;
import android.os.Looper;
import android.view.MotionEvent;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * A see-through activity, on which prompts show. Android lets a notification open an activity only
 * directly, so a tap lands here, and the core then says what comes of it. Main thread only.
 */
public class Stage extends Activity {
    private static final long LINGER_MS = 20000;
    private static final long LEAVING_MS = 1500;

    private static Stage front;
    private static Prompt wanted;

    private final Handler main = new Handler(Looper.getMainLooper());
    private final CountDownLatch gone = new CountDownLatch(1);
    private final Runnable leaving = new Runnable() {
        @Override
        public void run() {
            if (wanted == null) {
                finish();
            }
        }
    };

    static void enter(Context context, Prompt prompt) {
        if (wanted != null) {
            wanted.answer(false);
        }
        wanted = prompt;
        if (front != null && !front.isFinishing()) {
            prompt.showOnce(front);
        } else {
            context.startActivity(new Intent(context, Stage.class)
                    .addFlags(Intent.FLAG_ACTIVITY_NEW_TASK | Intent.FLAG_ACTIVITY_NO_ANIMATION));
        }
    }

    static void exit(Prompt prompt) {
        if (wanted != prompt) {
            return;
        }
        wanted = null;
        if (front != null) {
            front.linger();
        }
    }

    /** Unless a prompt is up. */
    static void leave() {
        if (front != null) {
            front.leaving.run();
        }
    }

    /** From another thread. It returns once the app beneath shows again, which Hob may look at. */
    static void leaveAndWait() throws InterruptedException {
        final CountDownLatch[] end = {null};
        final CountDownLatch begun = new CountDownLatch(1);

        new Handler(Looper.getMainLooper()).post(new Runnable() {
            @Override
            public void run() {
                end[0] = front == null ? null : front.gone;
                leave();
                begun.countDown();
            }
        });
        begun.await();
        if (end[0] != null) {
            end[0].await(LEAVING_MS, TimeUnit.MILLISECONDS);
        }
    }

    /** Reports what has opened it. */
    void arrive(Intent intent) {
        Notices.report(this, intent);
    }

    private void linger() {
        main.removeCallbacks(leaving);
        main.postDelayed(leaving, LINGER_MS);
    }

    @Override
    protected final void onCreate(Bundle saved) {
        super.onCreate(saved);
        if (saved == null
                && (getIntent().getFlags() & Intent.FLAG_ACTIVITY_LAUNCHED_FROM_HISTORY) == 0) {
            arrive(getIntent());
        }
    }

    @Override
    protected final void onNewIntent(Intent intent) {
        super.onNewIntent(intent);
        arrive(intent);
    }

    @Override
    protected final void onResume() {
        super.onResume();
        front = this;
        linger();
        if (wanted != null) {
            wanted.showOnce(this);
        }
    }

    /** With nothing on it, it must not keep the person from what they see. */
    @Override
    public final boolean onTouchEvent(MotionEvent event) {
        leaving.run();
        return true;
    }

    /** To leave is to say no. */
    @Override
    protected final void onStop() {
        super.onStop();
        if (front == this) {
            front = null;
            if (wanted != null && wanted.isShown()) {
                wanted.answer(false);
            }
        }
        main.removeCallbacks(leaving);
        gone.countDown();
        finish();
    }
}
