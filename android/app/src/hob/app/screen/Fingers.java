package hob.app.screen;

import android.accessibilityservice.AccessibilityService;
import android.accessibilityservice.AccessibilityService.GestureResultCallback;
import android.accessibilityservice.GestureDescription;
import android.accessibilityservice.GestureDescription.StrokeDescription;
import android.graphics.Path;
import android.graphics.Point;
import android.os.Handler;
import android.os.Looper;
import hob.screen.Clock;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** One touch, of one or more straight legs. However it ends, the finger is off the screen. */
final class Fingers {
    /** Android takes two taps as a double one only if they are 40 to 300 ms apart. */
    private static final int BETWEEN_TAPS_MS = 80;
    private static final int PATIENCE_MS = 5000;

    private final AccessibilityService service;
    private final Clock clock = ScreenService.CHANGES.clock;

    Fingers(AccessibilityService service) {
        this.service = service;
    }

    /** False if Android did not complete it. */
    boolean touch(JSONObject params) throws JSONException, InterruptedException {
        Point from = new Point(params.getInt("x"), params.getInt("y"));
        JSONArray legs = params.getJSONArray("legs");
        boolean completed = false;
        StrokeDescription stroke = null;

        clock.check();
        try {
            for (int index = 0; index < legs.length(); index++) {
                JSONArray leg = legs.getJSONArray(index);
                Point to = new Point(leg.getInt(0), leg.getInt(1));
                boolean more = index + 1 < legs.length();

                stroke = stroke == null
                        ? new StrokeDescription(line(from, to), 0, leg.getInt(2), more)
                        : stroke.continueStroke(line(from, to), 0, leg.getInt(2), more);
                if (!make(stroke, params.getInt("count"))) {
                    return false;
                }
                from = to;
            }
            completed = true;
            return true;
        } finally {
            if (!completed) {
                lift();
            }
        }
    }

    private static Path line(Point from, Point to) {
        Path path = new Path();

        path.moveTo(from.x, from.y);
        if (!from.equals(to)) {
            path.lineTo(to.x, to.y);
        }
        return path;
    }

    private boolean make(StrokeDescription stroke, int count) throws InterruptedException {
        GestureDescription.Builder gesture = new GestureDescription.Builder().addStroke(stroke);
        long each = stroke.getDuration() + BETWEEN_TAPS_MS;
        long end = clock.now() + stroke.getDuration();

        for (int again = 1; again < count; again++) {
            gesture.addStroke(
                    new StrokeDescription(stroke.getPath(), again * each, stroke.getDuration()));
        }
        if (!dispatch(gesture.build(), count * each + PATIENCE_MS)) {
            return false;
        }
        // A finger that rests makes no events, so Android calls that leg complete at its start.
        if (stroke.willContinue()) {
            clock.sleep(end - clock.now());
        }
        return true;
    }

    private boolean dispatch(GestureDescription gesture, long patienceMs)
            throws InterruptedException {
        final BlockingQueue<Boolean> outcome = new ArrayBlockingQueue<>(1);
        GestureResultCallback callback = new GestureResultCallback() {
            @Override
            public void onCompleted(GestureDescription unused) {
                outcome.offer(true);
            }

            @Override
            public void onCancelled(GestureDescription unused) {
                outcome.offer(false);
            }
        };

        return service.dispatchGesture(gesture, callback, new Handler(Looper.getMainLooper()))
                && Boolean.TRUE.equals(outcome.poll(patienceMs, TimeUnit.MILLISECONDS));
    }

    /**
     * There is no call for it. But Android answers the continuation of a stroke that it never had
     * by cancelling ours, and makes nothing of the new one.
     */
    private void lift() {
        Path nowhere = line(new Point(), new Point());
        StrokeDescription orphan =
                new StrokeDescription(nowhere, 0, 1, true).continueStroke(nowhere, 0, 1, false);

        service.dispatchGesture(new GestureDescription.Builder().addStroke(orphan).build(), null,
                null);
    }
}
