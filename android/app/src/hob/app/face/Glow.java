package hob.app.face;

import android.content.Context;
import android.graphics.Rect;
import android.graphics.drawable.GradientDrawable;
import android.graphics.drawable.GradientDrawable.Orientation;
import android.view.View;

/** The light round the screen. It is four strips, since apps distrust a touch under any overlay. */
final class Glow {
    static final int DEPTH_DP = 10;

    private static final int[] EMBER = {0xfffa8c3d, 0x80fa8c3d, 0x24fa8c3d, 0x00fa8c3d};
    private static final Orientation[] INWARDS = {
        Orientation.TOP_BOTTOM, Orientation.BOTTOM_TOP,
        Orientation.LEFT_RIGHT, Orientation.RIGHT_LEFT,
    };

    private final Pane[] strips = new Pane[INWARDS.length];
    private final int depth;

    Glow(Context context) {
        depth = Style.dp(context, DEPTH_DP);
        for (int i = 0; i < strips.length; i++) {
            strips[i] = new Pane("Hob's glow", Pane.Kind.SIGN, new View(context));
            strips[i].view.setBackground(new GradientDrawable(INWARDS[i], EMBER));
        }
    }

    void put(boolean shines, Rect screen, int aside) {
        int right = screen.width();
        int bottom = screen.height();
        Rect[] places = {
            new Rect(0, 0, right, depth),
            new Rect(0, bottom - depth, right, bottom),
            new Rect(0, depth, depth, bottom - depth),
            new Rect(right - depth, depth, right, bottom - depth),
        };

        for (int i = 0; i < strips.length; i++) {
            strips[i].put(shines ? places[i] : null, aside);
        }
    }
}
