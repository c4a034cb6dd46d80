package hob.app.device;

import android.content.Context;
import android.content.Intent;
import android.graphics.Bitmap;
import android.hardware.camera2.CameraAccessException;
import android.hardware.camera2.CameraCharacteristics;
import android.hardware.camera2.CameraManager;
import android.os.CancellationSignal;
import hob.app.Core;
import hob.app.Json;
import hob.app.Part;
import hob.app.Power;
import hob.app.Refusal;
import java.io.ByteArrayOutputStream;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** Serves what begins with "camera". Each opening has a ticket, so that none passes for another. */
public final class CameraPart extends Part {
    private final Context context;

    public CameraPart(Context context) {
        this.context = context;
    }

    @Override
    public Object serve(String method, JSONObject params, CancellationSignal cancel)
            throws Refusal, JSONException, InterruptedException {
        switch (method) {
            case "camera.list":
                return list();
            case "camera.view":
                return Json.of("lit", Power.isLit(context), "locked", Power.isLocked(context));
            case "camera.picture":
                return png(Viewfinder.awaitFrame(params));
            case "camera.greys":
                return greys(Viewfinder.awaitFrame(params));
            default:
                return super.serve(method, params, cancel);
        }
    }

    @Override
    public void hear(String kind, JSONObject data) throws JSONException {
        if (kind.equals("camera.open")) {
            open(data);
        } else if (kind.equals("camera.shut")) {
            Viewfinder.expect(null);
        }
    }

    @Override
    public void coreEnded() {
        Viewfinder.expect(null);
    }

    private void open(JSONObject opening) throws JSONException {
        Viewfinder.expect(opening);
        try {
            Activities.start(context, new Intent(context, Viewfinder.class)
                    .addFlags(Intent.FLAG_ACTIVITY_MULTIPLE_TASK)
                    .putExtra(Viewfinder.TICKET, opening.getInt("ticket")));
        } catch (Refusal refusal) {
            Core.tell("camera.failed",
                    Json.of("ticket", opening.getInt("ticket"), "why", refusal.getMessage()));
        }
    }

    private JSONArray list() throws Refusal {
        CameraManager cameras = context.getSystemService(CameraManager.class);
        JSONArray all = new JSONArray();

        try {
            for (String id : cameras.getCameraIdList()) {
                all.put(Json.of("id", id, "front", Integer.valueOf(
                        CameraCharacteristics.LENS_FACING_FRONT).equals(cameras
                        .getCameraCharacteristics(id).get(CameraCharacteristics.LENS_FACING))));
            }
        } catch (CameraAccessException failure) {
            throw Refusal.missing("Android gives no camera just now: " + failure.getMessage());
        }
        return all;
    }

    private static JSONObject png(Bitmap frame) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        frame.setHasAlpha(false);
        frame.compress(Bitmap.CompressFormat.PNG, 100, bytes);
        return pack(frame, "png_base64", bytes.toByteArray());
    }

    private static JSONObject greys(Bitmap frame) {
        int[] pixels = new int[frame.getWidth() * frame.getHeight()];
        byte[] greys = new byte[pixels.length];

        frame.getPixels(pixels, 0, frame.getWidth(), 0, 0, frame.getWidth(), frame.getHeight());
        for (int i = 0; i < pixels.length; i++) {
            greys[i] = (byte) (pixels[i] >> 8); // Green is most of the light.
        }
        return pack(frame, "greys_base64", greys);
    }

    private static JSONObject pack(Bitmap frame, String key, byte[] bytes) {
        return Json.of(key, bytes, "width", frame.getWidth(), "height", frame.getHeight());
    }
}
