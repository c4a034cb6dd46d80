package hob.app.device;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.app.KeyguardManager;
import android.graphics.Bitmap;
import android.graphics.BitmapFactory;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.SurfaceTexture;
import android.hardware.camera2.CameraCharacteristics;
import android.hardware.camera2.CameraManager;
import android.util.Base64;
import android.util.Size;
import android.view.TextureView;
import android.view.View;
import android.view.ViewGroup;
import android.widget.Button;
import android.widget.TextView;
import hob.app.Command;
import java.nio.file.Files;
import org.json.JSONObject;
import org.junit.Before;
import org.junit.Test;
import org.robolectric.Robolectric;
import org.robolectric.android.controller.ActivityController;
import org.robolectric.annotation.Config;
import org.robolectric.annotation.GraphicsMode;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowCameraCharacteristics;
import org.robolectric.shadows.ShadowView;
import org.robolectric.shadows.StreamConfigurationMapBuilder;

@GraphicsMode(GraphicsMode.Mode.NATIVE)
@Config(shadows = CameraTest.Preview.class, qualifiers = "w393dp-h851dp-xxhdpi")
public final class CameraTest extends DeviceCase {
    private static Bitmap scene;
    private ActivityController<Viewfinder> viewfinder;

    /** No camera draws into the texture here, so the scene stands for what one would. */
    @Implements(TextureView.class)
    public static final class Preview extends ShadowView {
        @Implementation
        protected Bitmap getBitmap() {
            return scene.copy(Bitmap.Config.ARGB_8888, true);
        }
    }

    @Before
    public void fitCameras() {
        addCamera("0", CameraCharacteristics.LENS_FACING_BACK);
        addCamera("1", CameraCharacteristics.LENS_FACING_FRONT);
        scene = Bitmap.createBitmap(960, 1280, Bitmap.Config.ARGB_8888);
        scene.eraseColor(Color.WHITE);
        start();
    }

    @Test
    public void aCodeIsReadOnceItComesIntoView() throws Exception {
        String value = "coucou://pair?name=Zoë 你好";
        byte[] png = new ProcessBuilder("qrencode", "-8", "-s", "9", "-o", "-", "-r", "/dev/stdin")
                .redirectInput(Files.writeString(
                        Files.createTempFile("code", null), value).toFile())
                .start().getInputStream().readAllBytes();

        grant("CAMERA");
        Command scan = beginCall("scan_code", "timeout_ms", 90000);
        open();
        await("a first look", () -> showFrame() && caption().equals("Show Hob the code"));
        new Canvas(scene).drawBitmap(BitmapFactory.decodeByteArray(png, 0, png.length), 200, 300,
                null);
        assertMembers(filmUntil(scan), "value", value, "format", "QR_CODE");
        await("the camera to go off", viewfinder.get()::isFinishing);
    }

    @Test
    public void aPictureIsSignedAndThePersonsClosingHolds() throws Exception {
        scene.setPixel(0, 0, Color.RED);
        grant("CAMERA");
        Command look = beginCall("camera_turn", "front", true);
        open();
        assertEquals("Hob's camera is on", caption());
        assertEquals(960, find(TextureView.class).getWidth());

        JSONObject shot = filmUntil(look);
        byte[] png = Base64.decode(shot.getString("png_base64"), 0);
        assertMembers(shot, "camera", "front", "width", 960, "height", 1280);
        assertEquals("It is not mirrored", Color.RED,
                BitmapFactory.decodeByteArray(png, 0, png.length).getPixel(959, 0));
        assertEquals("Hob took a picture", caption());
        assertFalse(viewfinder.get().isFinishing());

        find(Button.class).performClick();
        assertTrue(viewfinder.get().isFinishing());
        assertHas(refusal("camera_turn"), "just closed the camera");
    }

    @Test
    public void itIsNeverOnUnseen() throws Exception {
        KeyguardManager keyguard = context.getSystemService(KeyguardManager.class);

        assertHas(refusal("camera_turn"), "permission denied: camera");
        grant("CAMERA");
        shadowOf(keyguard).setKeyguardLocked(true);
        assertHas(refusal("scan_code"), "locked");
        assertNull(shadowOf(context).getNextStartedActivity());
        shadowOf(keyguard).setKeyguardLocked(false);

        Command scan = beginCall("scan_code");
        open();
        viewfinder.pause().stop();
        assertEquals(1, scan.status());
        assertHas(scan.printed(), "left the screen");

        scan = beginCall("scan_code");
        open();
        shadowOf(context.getSystemService(CameraManager.class)).triggerDisconnect();
        assertEquals(1, scan.status());
        assertHas(scan.printed(), "another app");

        beginCall("scan_code");
        open();
        assertMembers(call("camera_stop"), "was_on", true);
        await("the camera to go off", viewfinder.get()::isFinishing);

        beginCall("scan_code");
        open();
        killCore();
        assertTrue(viewfinder.get().isFinishing());
    }

    private void addCamera(String id, int facing) {
        CameraCharacteristics traits = ShadowCameraCharacteristics.newCameraCharacteristics();

        shadowOf(traits).set(CameraCharacteristics.LENS_FACING, facing);
        shadowOf(traits).set(CameraCharacteristics.SENSOR_ORIENTATION, 90);
        shadowOf(traits).set(CameraCharacteristics.SCALER_STREAM_CONFIGURATION_MAP,
                StreamConfigurationMapBuilder.newBuilder().addOutputSize(new Size(4000, 3000))
                        .addOutputSize(new Size(1280, 960)).addOutputSize(new Size(640, 480))
                        .build());
        shadowOf(context.getSystemService(CameraManager.class)).addCamera(id, traits);
    }

    private void open() {
        viewfinder = Robolectric.buildActivity(Viewfinder.class, nextActivity()).setup();
        viewfinder.get().onSurfaceTextureAvailable(new SurfaceTexture(0), 960, 1280);
    }

    private boolean showFrame() {
        viewfinder.get().onSurfaceTextureUpdated(null);
        return true;
    }

    private JSONObject filmUntil(Command call) throws Exception {
        await("the tool's end", () -> showFrame() && !call.process.isAlive());
        return result(call);
    }

    private String caption() {
        return find(TextView.class).getText().toString();
    }

    private <T> T find(Class<T> kind) {
        return find(viewfinder.get().findViewById(android.R.id.content), kind);
    }

    private static <T> T find(View view, Class<T> kind) {
        T found = kind.isInstance(view) ? kind.cast(view) : null;

        for (int i = 0; found == null && view instanceof ViewGroup
                && i < ((ViewGroup) view).getChildCount(); i++) {
            found = find(((ViewGroup) view).getChildAt(i), kind);
        }
        return found;
    }
}
