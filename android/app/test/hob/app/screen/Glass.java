package hob.app.screen;

import static org.robolectric.Shadows.shadowOf;

import android.accessibilityservice.GestureDescription.TouchPoint;
import android.app.Activity;
import android.content.Context;
import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.Rect;
import android.os.Handler;
import android.os.Looper;
import android.os.SystemClock;
import android.view.MotionEvent;
import android.view.View;
import android.view.Window;
import android.view.accessibility.AccessibilityEvent;
import android.view.accessibility.AccessibilityWindowInfo;
import android.widget.FrameLayout;
import android.widget.LinearLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.robolectric.Robolectric;

/** A screen of Android's real views, in windows that pass for other apps'. */
final class Glass {
    static final int WIDTH = 1080;
    static final int HEIGHT = 2400;
    static final Handler MAIN = new Handler(Looper.getMainLooper());

    /** The one that the shadows show. */
    static volatile Glass shown;

    final Context context;
    /** Topmost first. */
    final List<Pane> panes = new CopyOnWriteArrayList<>();
    final List<MotionEvent> touches = new CopyOnWriteArrayList<>();
    volatile Pane focused;
    volatile boolean ignoresSetText;
    volatile int screenshots;
    volatile int screenshotsTooSoon;

    private final FrameLayout host;
    private Pane touched;
    private long downTime;
    private int lastId;

    /** How an app answers for its window. */
    enum Answer { TREE, BLANK_ROOT, NOTHING, OCCLUDED }

    final class Pane {
        final int id = ++lastId;
        final LinearLayout root = new LinearLayout(context);
        String app;
        Rect bounds;
        int type;
        volatile Answer answer = Answer.TREE;
        volatile boolean secure;

        <V extends View> V add(V view, int height) {
            root.addView(view, bounds.width(), height);
            return view;
        }
    }

    Glass() {
        var controller = Robolectric.buildActivity(Activity.class);
        Activity activity = controller.get();

        activity.requestWindowFeature(Window.FEATURE_NO_TITLE);
        controller.setup().windowFocusChanged(true);
        context = activity;
        host = new FrameLayout(activity);
        activity.setContentView(host, new FrameLayout.LayoutParams(WIDTH, HEIGHT));
        shown = this;
    }

    /** Views belong to the main thread, as an app's do to its own. */
    static <T> T onMain(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);

        if (Looper.myLooper() == Looper.getMainLooper()) {
            task.run();
        } else {
            MAIN.post(task);
        }
        try {
            return task.get(60, TimeUnit.SECONDS);
        } catch (InterruptedException | ExecutionException | TimeoutException failure) {
            throw new IllegalStateException(failure);
        }
    }

    Pane open(String app) {
        focused = lay(app, AccessibilityWindowInfo.TYPE_APPLICATION, new Rect(0, 0, WIDTH, HEIGHT));
        return focused;
    }

    /** On top, without the focus. */
    Pane lay(String app, int type, Rect bounds) {
        Pane pane = new Pane();
        FrameLayout.LayoutParams place =
                new FrameLayout.LayoutParams(bounds.width(), bounds.height());

        pane.app = app;
        pane.type = type;
        pane.bounds = bounds;
        pane.root.setOrientation(LinearLayout.VERTICAL);
        pane.root.setBackgroundColor(Color.WHITE);
        pane.root.setFocusableInTouchMode(true);
        place.setMargins(bounds.left, bounds.top, 0, 0);
        host.addView(pane.root, place);
        panes.add(0, pane);
        announce(AccessibilityEvent.TYPE_WINDOW_STATE_CHANGED, pane);
        return pane;
    }

    void close(Pane pane) {
        panes.remove(pane);
        host.removeView(pane.root);
        if (focused == pane) {
            focused = panes.isEmpty() ? null : panes.get(0);
        }
        announce(AccessibilityEvent.TYPE_WINDOWS_CHANGED, pane);
    }

    private void announce(int type, Pane pane) {
        AccessibilityEvent event = AccessibilityEvent.obtain(type);

        event.setPackageName(pane.app);
        shadowOf(event).setWindowId(pane.id);
        if (ScreenService.connected() != null) {
            ScreenService.connected().onAccessibilityEvent(event);
        }
    }

    Rect boundsOf(View view) {
        Rect bounds = new Rect(0, 0, view.getWidth(), view.getHeight());

        bounds.offset(view.getScrollX(), view.getScrollY());
        host.offsetDescendantRectToMyCoords(view, bounds);
        return bounds;
    }

    boolean isTouched() {
        return touched != null;
    }

    /** As Android's injector does, it sends nothing for a finger that stays where it is. */
    void inject(TouchPoint point) {
        float x = Math.round(point.mX);
        float y = Math.round(point.mY);

        if (point.mIsStartOfPath && point.mContinuedStrokeId < 0) {
            downTime = SystemClock.uptimeMillis();
            touched = panes.stream().filter(pane -> pane.bounds.contains((int) x, (int) y))
                    .findFirst().orElseThrow();
            send(MotionEvent.ACTION_DOWN, x, y);
        } else if (touched != null && (x != last().getX() || y != last().getY())) {
            send(MotionEvent.ACTION_MOVE, x, y);
        }
        if (point.mIsEndOfPath) {
            lift(MotionEvent.ACTION_UP);
        }
    }

    void lift(int action) {
        if (touched != null) {
            send(action, last().getX(), last().getY());
            announce(AccessibilityEvent.TYPE_WINDOW_CONTENT_CHANGED, touched);
            touched = null;
        }
    }

    MotionEvent last() {
        return touches.get(touches.size() - 1);
    }

    List<MotionEvent> touches(int action) {
        List<MotionEvent> some = new ArrayList<>(touches);

        some.removeIf(event -> event.getAction() != action);
        return some;
    }

    private void send(int action, float x, float y) {
        MotionEvent event =
                MotionEvent.obtain(downTime, SystemClock.uptimeMillis(), action, x, y, 0);

        touches.add(MotionEvent.obtain(event));
        event.offsetLocation(-touched.bounds.left, -touched.bounds.top);
        touched.root.dispatchTouchEvent(event);
    }

    Bitmap paint() {
        Bitmap picture = Bitmap.createBitmap(WIDTH, HEIGHT, Bitmap.Config.ARGB_8888);
        Canvas canvas = new Canvas(picture);

        host.draw(canvas);
        if (focused.secure) {
            canvas.drawColor(Color.BLACK);
        }
        return picture;
    }
}
