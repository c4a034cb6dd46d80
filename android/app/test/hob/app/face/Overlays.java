package hob.app.face;

import static hob.app.AppTest.await;

import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Rect;
import android.os.SystemClock;
import android.view.MotionEvent;
import android.view.View;
import android.view.WindowManager.LayoutParams;
import android.view.inspector.WindowInspector;
import android.widget.TextView;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The app's overlay windows, as the window manager has them. */
public final class Overlays {
    private Overlays() {
    }

    public static LayoutParams layout(View window) {
        return (LayoutParams) window.getLayoutParams();
    }

    public static List<View> all() {
        return WindowInspector.getGlobalWindowViews().stream()
                .filter(view -> layout(view).type == LayoutParams.TYPE_APPLICATION_OVERLAY)
                .toList();
    }

    public static View find(String title) {
        return all().stream().filter(view -> title.contentEquals(layout(view).getTitle()))
                .findFirst().orElse(null);
    }

    public static View expect(String title) {
        return await(title, () -> find(title));
    }

    public static Rect place(View window) {
        LayoutParams at = layout(window);

        return new Rect(at.x, at.y, at.x + at.width, at.y + at.height);
    }

    /** By the rules of Android 12, under which untouchable windows may add up to 0.8. */
    public static boolean letsThrough(int x, int y) {
        double clear = 1;

        for (View window : all()) {
            if (place(window).contains(x, y)) {
                boolean passes = (layout(window).flags & LayoutParams.FLAG_NOT_TOUCHABLE) != 0;

                clear *= passes ? 1 - layout(window).alpha : 0;
            }
        }
        return 1 - clear <= 0.8;
    }

    /** Null if no view within says exactly that. */
    public static View labelled(View root, String text) {
        ArrayList<View> found = new ArrayList<>();

        root.findViewsWithText(found, text, View.FIND_VIEWS_WITH_TEXT);
        found.removeIf(view -> !text.contentEquals(((TextView) view).getText()));
        return found.isEmpty() ? null : found.get(0);
    }

    /** A finger that comes down, moves by so much, and lifts after so long. */
    static void stroke(View window, int dx, int dy, int heldMs) {
        long down = SystemClock.uptimeMillis();

        window.dispatchTouchEvent(MotionEvent.obtain(down, down, MotionEvent.ACTION_DOWN, 0, 0, 0));
        window.dispatchTouchEvent(
                MotionEvent.obtain(down, down, MotionEvent.ACTION_MOVE, dx, dy, 0));
        pass(heldMs);
        window.dispatchTouchEvent(
                MotionEvent.obtain(down, down + heldMs, MotionEvent.ACTION_UP, dx, dy, 0));
    }

    public static void pass(int milliseconds) {
        long until = SystemClock.uptimeMillis() + milliseconds;

        await("time to pass", () -> SystemClock.uptimeMillis() >= until);
    }

    /** With CARD_SHOTS set to a folder, it saves a picture there. {@code app} may be null. */
    public static void photograph(String name, View app) throws IOException {
        Bitmap screen = Bitmap.createBitmap(720, 1560, Bitmap.Config.ARGB_8888);
        Canvas canvas = new Canvas(screen);

        if (System.getenv("CARD_SHOTS") == null) {
            return;
        }
        pass(100);
        canvas.drawColor(0xffb8c7d9);
        if (app != null) {
            app.draw(canvas);
        }
        for (View window : all()) {
            Rect at = place(window);

            canvas.saveLayerAlpha(at.left, at.top, at.right, at.bottom,
                    Math.round(255 * layout(window).alpha));
            canvas.translate(at.left, at.top);
            window.draw(canvas);
            canvas.restore();
        }
        try (var file = new FileOutputStream(System.getenv("CARD_SHOTS") + "/" + name + ".png")) {
            screen.compress(Bitmap.CompressFormat.PNG, 0, file);
        }
    }
}
