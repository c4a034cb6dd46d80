package hob.app.device;

import android.Manifest;
import android.content.Context;
import android.os.CancellationSignal;
import hob.app.Json;
import hob.app.Part;
import hob.app.Refusal;
import org.json.JSONException;
import org.json.JSONObject;

/** Serves the requests that begin with "shade". */
public final class ShadePart extends Part {
    private final Context context;

    public ShadePart(Context context) {
        this.context = context;
    }

    @Override
    public Object serve(String method, JSONObject params, CancellationSignal cancel)
            throws Refusal, JSONException, InterruptedException {
        ShadeListener listener = ShadeListener.connected();

        switch (method) {
            case "shade.list":
                return Json.of("granted", isGranted(),
                        "showing", listener == null ? null : listener.list());
            case "shade.reply":
                if (listener == null) {
                    throw Refusal.missing("Hob has lost its notification access, so nothing was "
                            + "sent.");
                }
                listener.reply(params.getString("key"), params.getString("title"),
                        params.getString("text"));
                return null;
            default:
                return super.serve(method, params, cancel);
        }
    }

    private boolean isGranted() {
        return Permissions.has(context, Manifest.permission.BIND_NOTIFICATION_LISTENER_SERVICE);
    }
}
