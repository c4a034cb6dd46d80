package hob.app.device;

import android.app.Activity;
import android.graphics.Bitmap;
import android.graphics.Color;
import android.graphics.Matrix;
import android.graphics.SurfaceTexture;
import android.hardware.camera2.CameraAccessException;
import android.os.Bundle;
import android.os.SystemClock;
import android.util.Size;
import android.view.Gravity;
import android.view.HapticFeedbackConstants;
import android.view.TextureView;
import android.view.View;
import android.view.WindowManager;
import android.widget.Button;
import android.widget.FrameLayout;
import android.widget.LinearLayout;
import android.widget.TextView;
import hob.app.Core;
import hob.app.Json;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.json.JSONObject;

/** The camera is on only while this shows, and the core gets only frames that it has shown. */
public final class Viewfinder extends Activity
        implements TextureView.SurfaceTextureListener, View.OnClickListener, Feed.Failure {
    static final String TICKET = "ticket";
    private static final int FLASH_MS = 400;
    private static final int MARGIN_DP = 20;
    private static final AtomicReference<Wish> WISH = new AtomicReference<>();

    // These belong to the main thread.
    private static JSONObject expected;
    private static Viewfinder present;

    private JSONObject opening;
    private Feed feed;
    private TextureView picture;
    private TextView caption;
    private long firstFrameAt = -1;
    private boolean inFront;

    /** A request that waits for the next frame. */
    private static final class Wish {
        private final BlockingQueue<Bitmap> frames = new ArrayBlockingQueue<>(1);
        private final JSONObject params;

        Wish(JSONObject params) {
            this.params = params;
        }
    }

    /** Shuts the present one. From now on only this opening may show, or with null, none. */
    static void expect(JSONObject opening) {
        expected = opening;
        if (present != null) {
            present.shut();
        }
    }

    /** From a request's thread, which is interrupted when the core stops waiting. */
    static Bitmap awaitFrame(JSONObject params) throws InterruptedException {
        Wish wish = new Wish(params);

        WISH.set(wish);
        try {
            return wish.frames.take();
        } finally {
            WISH.compareAndSet(wish, null);
        }
    }

    @Override
    protected void onCreate(Bundle saved) {
        super.onCreate(saved);
        // Android may bring it back after the app's end, or start it after the core gave up.
        if (expected == null || expected.optInt(TICKET) != getIntent().getIntExtra(TICKET, 0)) {
            finish();
            return;
        }
        opening = expected;
        expected = null;
        present = this;
        try {
            feed = new Feed(this, opening.optString("id"), this);
            // Secure, or a screenshot would be a picture without its sign.
            getWindow().addFlags(WindowManager.LayoutParams.FLAG_KEEP_SCREEN_ON
                    | WindowManager.LayoutParams.FLAG_SECURE);
            setContentView(layOut(feed.shownSize()));
        } catch (CameraAccessException | IllegalArgumentException gone) {
            fail("The camera cannot be used: " + gone.getMessage());
        }
    }

    @Override
    protected void onResume() {
        super.onResume();
        inFront = true;
    }

    @Override
    protected void onPause() {
        inFront = false;
        super.onPause();
    }

    @Override
    protected void onStop() {
        if (isFinishing()) {
            closeAsPerson(); // By Back, unless it has been shut already.
        } else {
            fail("The viewfinder has left the screen, so the camera is off.");
        }
        super.onStop();
    }

    @Override
    protected void onUserLeaveHint() {
        closeAsPerson();
    }

    @Override
    public void onClick(View button) {
        closeAsPerson();
    }

    @Override
    public void fail(String why) {
        end("camera.failed", why);
    }

    @Override
    public void onSurfaceTextureAvailable(SurfaceTexture texture, int width, int height) {
        if (present == this) {
            feed.start(texture);
        }
    }

    @Override
    public void onSurfaceTextureSizeChanged(SurfaceTexture texture, int width, int height) {
    }

    @Override
    public boolean onSurfaceTextureDestroyed(SurfaceTexture texture) {
        return true;
    }

    @Override
    public void onSurfaceTextureUpdated(SurfaceTexture texture) {
        Wish wish = WISH.get();

        fit();
        firstFrameAt = firstFrameAt < 0 ? SystemClock.uptimeMillis() : firstFrameAt;
        if (wish != null && inFront && present == this
                && wish.params.optInt(TICKET) == opening.optInt(TICKET)
                && SystemClock.uptimeMillis() - firstFrameAt >= wish.params.optLong("exposure_ms")
                && WISH.compareAndSet(wish, null)) {
            wish.frames.add(capture());
            sign(wish.params);
        }
    }

    private void closeAsPerson() {
        end("camera.closed", null);
    }

    private void end(String kind, String why) {
        if (present == this) {
            Core.tell(kind, Json.of(TICKET, opening.optInt(TICKET), "why", why));
            shut();
        }
    }

    private void shut() {
        present = null;
        if (feed != null) {
            feed.stop();
        }
        finish();
    }

    /** Upright, and without the mirroring that a front camera's preview has. */
    private Bitmap capture() {
        Bitmap shown = picture.getBitmap();
        Matrix upright = new Matrix();

        upright.setRotate(picture.getRotation());
        upright.postScale(opening.optBoolean("front") ? -1 : 1, 1);
        return upright.isIdentity() ? shown : Bitmap.createBitmap(shown, 0, 0, shown.getWidth(),
                shown.getHeight(), upright, false);
    }

    private void sign(JSONObject params) {
        if (!params.optString("caption").contentEquals(caption.getText())) {
            caption.setText(params.optString("caption"));
        }
        if (params.optBoolean("flash")) {
            picture.performHapticFeedback(HapticFeedbackConstants.CONFIRM);
            picture.setAlpha(0.2f);
            picture.animate().alpha(1).setDuration(FLASH_MS);
        }
    }

    /** The whole frame shows, however the phone is held. Half a turn causes no new layout. */
    private void fit() {
        View room = (View) picture.getParent();
        int quarters = picture.getDisplay().getRotation();
        float width = quarters % 2 == 0 ? picture.getWidth() : picture.getHeight();
        float height = quarters % 2 == 0 ? picture.getHeight() : picture.getWidth();
        float scale = Math.min(room.getWidth() / width, room.getHeight() / height);

        picture.setRotation(-90 * quarters);
        picture.setScaleX(scale);
        picture.setScaleY(scale);
    }

    private View layOut(Size size) {
        int margin = Math.round(MARGIN_DP * getResources().getDisplayMetrics().density);
        LinearLayout column = new LinearLayout(this);
        FrameLayout room = new FrameLayout(this);
        Button close = new Button(this);

        picture = new TextureView(this);
        picture.setSurfaceTextureListener(this);
        room.addView(picture,
                new FrameLayout.LayoutParams(size.getWidth(), size.getHeight(), Gravity.CENTER));
        caption = new TextView(this);
        caption.setTextAppearance(android.R.style.TextAppearance_DeviceDefault_Large);
        caption.setTextColor(Color.WHITE);
        caption.setText(opening.optString("caption"));
        caption.setPadding(margin, margin, margin, margin);
        caption.setAccessibilityLiveRegion(View.ACCESSIBILITY_LIVE_REGION_POLITE);
        close.setText(opening.optString("close"));
        close.setOnClickListener(this);

        LinearLayout.LayoutParams apart = wrapped();
        apart.setMargins(margin, margin, margin, margin);
        column.setOrientation(LinearLayout.VERTICAL);
        column.setGravity(Gravity.CENTER_HORIZONTAL);
        column.setBackgroundColor(Color.BLACK);
        column.addView(caption, wrapped());
        column.addView(room,
                new LinearLayout.LayoutParams(LinearLayout.LayoutParams.MATCH_PARENT, 0, 1));
        column.addView(close, apart);
        return column;
    }

    private static LinearLayout.LayoutParams wrapped() {
        return new LinearLayout.LayoutParams(LinearLayout.LayoutParams.WRAP_CONTENT,
                LinearLayout.LayoutParams.WRAP_CONTENT);
    }
}
