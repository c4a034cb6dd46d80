package hob.app.face;

import android.graphics.PixelFormat;
import android.graphics.Rect;
import android.util.Log;
import android.view.Gravity;
import android.view.View;
import android.view.WindowManager;
import android.view.WindowManager.LayoutParams;
import hob.app.Core;

/** One overlay window. None takes the keyboard, which some phones deny to overlays. */
final class Pane {
    /**
     * Android 12 drops a touch that passes through more than 0.8 of an app's windows, all told. So
     * panes that let touches through never overlap, but for a prompt, which vanishes instead.
     */
    static final float PERMEABLE_ALPHA = 0.79f;

    enum Kind { SIGN, CONTROL, PROMPT }

    final View view;
    private final Kind kind;
    private final LayoutParams layout = new LayoutParams(
            LayoutParams.TYPE_APPLICATION_OVERLAY, 0, PixelFormat.TRANSLUCENT);
    private boolean isAdded;

    Pane(String title, Kind kind, View view) {
        this.view = view;
        this.kind = kind;
        layout.setTitle(title);
        layout.gravity = Gravity.TOP | Gravity.LEFT;
        layout.layoutInDisplayCutoutMode = LayoutParams.LAYOUT_IN_DISPLAY_CUTOUT_MODE_ALWAYS;
        layout.setFitInsetsTypes(0);
    }

    /** A null place takes it down. {@code aside} has the flags of {@link Face}. */
    void put(Rect place, int aside) {
        WindowManager windows = view.getContext().getSystemService(WindowManager.class);

        if (place == null) {
            if (isAdded) {
                takeDown(windows);
            }
            return;
        }

        LayoutParams before = new LayoutParams();
        before.copyFrom(layout);
        shape(place, aside);
        try {
            if (!isAdded) {
                windows.addView(view, layout);
            } else if (before.copyFrom(layout) != 0) {
                windows.updateViewLayout(view, layout);
            }
            isAdded = true;
        } catch (WindowManager.BadTokenException withdrawn) {
            Log.w(Core.TAG, "Android refuses an overlay", withdrawn);
            takeDown(windows);
        }
    }

    /** Android 11 keeps a refused view on its list, and would throw when it is added again. */
    private void takeDown(WindowManager windows) {
        isAdded = false;
        try {
            windows.removeViewImmediate(view);
        } catch (IllegalArgumentException | IllegalStateException neverShown) {
            Log.d(Core.TAG, "An overlay had not been shown.");
        }
    }

    private void shape(Rect place, int aside) {
        boolean isPermeable = kind == Kind.SIGN || (aside & Face.PERMEABLE) != 0;
        boolean isUnseen = (aside & Face.UNSEEN) != 0 || (isPermeable && kind == Kind.PROMPT);

        layout.x = place.left;
        layout.y = place.top;
        layout.width = place.width();
        layout.height = place.height();
        layout.alpha = isUnseen ? 0 : isPermeable ? PERMEABLE_ALPHA : 1;
        layout.flags = LayoutParams.FLAG_NOT_FOCUSABLE | LayoutParams.FLAG_LAYOUT_IN_SCREEN
                | LayoutParams.FLAG_LAYOUT_NO_LIMITS | LayoutParams.FLAG_HARDWARE_ACCELERATED
                | (isPermeable ? LayoutParams.FLAG_NOT_TOUCHABLE : 0);
    }
}
