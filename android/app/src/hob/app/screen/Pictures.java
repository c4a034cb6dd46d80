package hob.app.screen;

import android.accessibilityservice.AccessibilityService;
import android.accessibilityservice.AccessibilityService.ScreenshotResult;
import android.graphics.Bitmap;
import android.graphics.Rect;
import android.hardware.HardwareBuffer;
import android.os.Handler;
import android.os.Looper;
import android.view.Display;
import hob.app.Json;
import hob.helper.Pixels;
import hob.screen.Clock;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** Screenshots. Android gives few, so the last is kept for a moment. */
final class Pictures {
    private static final int PATIENCE_MS = 5000;
    private static final int KEPT_MS = 1500;
    private static final Integer TOO_SOON =
            AccessibilityService.ERROR_TAKE_SCREENSHOT_INTERVAL_TIME_SHORT;

    private final Clock clock = ScreenService.CHANGES.clock;
    private final Handler main = new Handler(Looper.getMainLooper());
    private final Runnable forget = new Runnable() {
        @Override
        public void run() {
            last = null;
        }
    };

    private volatile Bitmap last;
    private long takenAt;
    private long stamp;

    /** Gives a Bitmap, or Android's number for the failure. */
    private static final class Answer
            implements AccessibilityService.TakeScreenshotCallback, Executor {
        final BlockingQueue<Object> outcome = new ArrayBlockingQueue<>(1);

        @Override
        public void execute(Runnable callback) {
            callback.run();
        }

        @Override
        public void onSuccess(ScreenshotResult result) {
            try (HardwareBuffer buffer = result.getHardwareBuffer()) {
                Bitmap wrapped = Bitmap.wrapHardwareBuffer(buffer, result.getColorSpace());

                outcome.offer(wrapped != null ? wrapped
                        : AccessibilityService.ERROR_TAKE_SCREENSHOT_INTERNAL_ERROR);
            }
        }

        @Override
        public void onFailure(int code) {
            outcome.offer(code);
        }
    }

    private Object shoot(AccessibilityService service) throws InterruptedException {
        Answer answer = new Answer();

        last = null;
        takenAt = clock.now();
        stamp = ScreenService.CHANGES.stamp();
        service.takeScreenshot(Display.DEFAULT_DISPLAY, answer, answer);

        Object outcome = answer.outcome.poll(PATIENCE_MS, TimeUnit.MILLISECONDS);
        if (!(outcome instanceof Bitmap)) {
            return outcome;
        }
        // It is in graphics memory, whose pixels cannot be read.
        Bitmap readable = ((Bitmap) outcome).copy(Bitmap.Config.ARGB_8888, false);
        ((Bitmap) outcome).recycle();
        main.removeCallbacks(forget);
        last = readable;
        main.postDelayed(forget, KEPT_MS);
        return readable;
    }

    JSONObject take(AccessibilityService service, JSONObject params)
            throws JSONException, InterruptedException {
        Object outcome = last;

        if (outcome == null || stamp != ScreenService.CHANGES.stamp()
                || clock.now() - takenAt >= params.getInt("max_age")) {
            outcome = shoot(service);
        }
        if (!(outcome instanceof Bitmap)) {
            return Json.of("too_soon", TOO_SOON.equals(outcome));
        }
        Bitmap screen = (Bitmap) outcome;
        Rect region = rect(params.getJSONArray("region"));

        if (!new Rect(0, 0, screen.getWidth(), screen.getHeight()).contains(region)) {
            return Json.of();
        }
        byte[] rgb = Pixels.pack(cut(screen, region, params.getInt("width"),
                params.getInt("height")));
        return Json.of("rgb", rgb, "black", isBlack(screen, rect(params.getJSONArray("probe"))));
    }

    private static Rect rect(JSONArray edges) throws JSONException {
        return new Rect(edges.getInt(0), edges.getInt(1), edges.getInt(2), edges.getInt(3));
    }

    private static int[] cut(Bitmap screen, Rect region, int width, int height) {
        Bitmap part = Bitmap.createBitmap(screen, region.left, region.top, region.width(),
                region.height());
        int[] pixels = new int[width * height];

        Bitmap.createScaledBitmap(part, width, height, true)
                .getPixels(pixels, 0, width, 0, 0, width, height);
        return pixels;
    }

    private static boolean isBlack(Bitmap screen, Rect probe) {
        if (probe.isEmpty() || !probe.intersect(0, 0, screen.getWidth(), screen.getHeight())) {
            return false;
        }
        int[] row = new int[probe.width()];

        for (int y = probe.top; y < probe.bottom; y++) {
            screen.getPixels(row, 0, row.length, probe.left, y, row.length, 1);
            for (int pixel : row) {
                if ((pixel & 0xffffff) != 0) {
                    return false;
                }
            }
        }
        return true;
    }
}
