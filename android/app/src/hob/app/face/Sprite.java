package hob.app.face;

import android.animation.ValueAnimator;
import android.content.Context;
import android.graphics.Canvas;
import android.os.SystemClock;
import android.util.Log;
import android.view.View;
import hob.app.Core;
import java.io.IOException;
import org.json.JSONObject;

/** Plays the ball's frames. Only a drawing asks for the next, so a ball out of sight costs none. */
final class Sprite extends View implements Runnable {
    private static final int BLINK_EVERY_MS = 4400;
    private static final int BLINK_MS = 2 * Reel.FRAME_MS;

    private Reel reel;
    private Reel.Loop loop;
    private long began;
    private double level;
    private boolean isAsleep;

    Sprite(Context context) {
        super(context);
        setContentDescription("Hob");
    }

    void wear(JSONObject face) {
        String look = face.optString("look");

        try {
            reel = reel != null && reel.look.equals(look) ? reel : new Reel(getContext(), look);
        } catch (IOException absent) {
            Log.e(Core.TAG, "The app was packed without the look " + look, absent);
            return;
        }

        Reel.Loop next = reel.find(face.optString("mood"), face.optString("outfit"));
        began = next == loop ? began : SystemClock.uptimeMillis();
        loop = next;
        level = face.optDouble("level", 0);
        isAsleep = face.optBoolean("asleep");
        invalidate();
    }

    private Reel.Mien mien(boolean blinks) {
        if (level > 0) {
            return level > 0.5 ? Reel.Mien.CALLING : Reel.Mien.MURMURING;
        }
        return blinks ? Reel.Mien.BLINKING : Reel.Mien.RESTING;
    }

    @Override
    protected void onDraw(Canvas canvas) {
        boolean moves = !isAsleep && ValueAnimator.areAnimatorsEnabled();
        long age = moves ? SystemClock.uptimeMillis() - began : 0;
        long untilOpen = BLINK_EVERY_MS - age % BLINK_EVERY_MS;
        boolean blinks = untilOpen <= BLINK_MS;

        removeCallbacks(this);
        if (loop == null) {
            return;
        }
        reel.draw(canvas, getWidth(), loop, (int) (age / Reel.FRAME_MS % loop.frames.length),
                mien(blinks));
        if (moves && loop.frames.length > 1) {
            postDelayed(this, Reel.FRAME_MS - age % Reel.FRAME_MS);
        } else if (moves) {
            postDelayed(this, blinks ? untilOpen : untilOpen - BLINK_MS);
        }
    }

    @Override
    public void run() {
        invalidate();
    }
}
