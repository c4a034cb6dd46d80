package hob.app.device;

import android.content.Context;
import android.graphics.SurfaceTexture;
import android.hardware.camera2.CameraAccessException;
import android.hardware.camera2.CameraCaptureSession;
import android.hardware.camera2.CameraCharacteristics;
import android.hardware.camera2.CameraDevice;
import android.hardware.camera2.CameraManager;
import android.hardware.camera2.CaptureRequest;
import android.hardware.camera2.params.OutputConfiguration;
import android.hardware.camera2.params.SessionConfiguration;
import android.util.Size;
import android.view.Surface;
import java.util.Collections;

/** One camera, streaming into one texture. Main thread only. */
final class Feed extends CameraDevice.StateCallback {
    /** Told why the camera cannot be had. */
    interface Failure {
        void fail(String why);
    }

    private static final int LONGEST_SIDE = 1280;

    private final Context context;
    private final String id;
    private final Failure failure;
    private final Size size;
    private final boolean isTurned;
    private Surface surface;
    private CameraDevice camera;
    private boolean stopped;

    Feed(Context context, String id, Failure failure) throws CameraAccessException {
        CameraCharacteristics traits =
                context.getSystemService(CameraManager.class).getCameraCharacteristics(id);

        this.context = context;
        this.id = id;
        this.failure = failure;
        size = choose(traits.get(CameraCharacteristics.SCALER_STREAM_CONFIGURATION_MAP)
                .getOutputSizes(SurfaceTexture.class));
        isTurned = traits.get(CameraCharacteristics.SENSOR_ORIENTATION) % 180 != 0;
    }

    /** A texture shows the frames upright for the device's natural orientation. */
    Size shownSize() {
        return isTurned ? new Size(size.getHeight(), size.getWidth()) : size;
    }

    void start(SurfaceTexture texture) {
        texture.setDefaultBufferSize(size.getWidth(), size.getHeight());
        surface = new Surface(texture);
        try {
            context.getSystemService(CameraManager.class)
                    .openCamera(id, context.getMainExecutor(), this);
        } catch (CameraAccessException | SecurityException | IllegalArgumentException refused) {
            fail(refused.getMessage());
        }
    }

    void stop() {
        stopped = true;
        if (camera != null) {
            camera.close();
        }
        if (surface != null) {
            surface.release();
        }
    }

    @Override
    public void onOpened(CameraDevice opened) {
        camera = opened;
        if (stopped) {
            opened.close();
            return;
        }
        try {
            opened.createCaptureSession(new SessionConfiguration(
                    SessionConfiguration.SESSION_REGULAR,
                    Collections.singletonList(new OutputConfiguration(surface)),
                    context.getMainExecutor(), new Session()));
        } catch (CameraAccessException | IllegalStateException | IllegalArgumentException lost) {
            fail(lost.getMessage());
        }
    }

    @Override
    public void onDisconnected(CameraDevice lost) {
        lost.close();
        fail("another app has taken it");
    }

    @Override
    public void onError(CameraDevice lost, int error) {
        lost.close();
        fail(error == ERROR_CAMERA_DISABLED ? "it is switched off on this phone"
                : error <= ERROR_MAX_CAMERAS_IN_USE ? "another app is using it" : "error " + error);
    }

    private void fail(String cause) {
        if (!stopped) {
            failure.fail("The camera cannot be used: " + cause + ".");
        }
    }

    /** The largest that is not too large. Every camera has 640 by 480. */
    private static Size choose(Size[] sizes) {
        Size best = new Size(640, 480);

        for (Size each : sizes) {
            if (Math.max(each.getWidth(), each.getHeight()) <= LONGEST_SIDE
                    && each.getWidth() * each.getHeight() > best.getWidth() * best.getHeight()) {
                best = each;
            }
        }
        return best;
    }

    /** The preview's template focuses and exposes by itself. */
    private final class Session extends CameraCaptureSession.StateCallback {
        @Override
        public void onConfigured(CameraCaptureSession session) {
            try {
                CaptureRequest.Builder preview =
                        camera.createCaptureRequest(CameraDevice.TEMPLATE_PREVIEW);

                preview.addTarget(surface);
                session.setRepeatingRequest(preview.build(), null, null);
            } catch (CameraAccessException | IllegalStateException | IllegalArgumentException e) {
                fail(e.getMessage());
            }
        }

        @Override
        public void onConfigureFailed(CameraCaptureSession session) {
            fail("it gives no preview");
        }
    }
}
