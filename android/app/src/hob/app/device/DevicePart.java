package hob.app.device;

import android.content.Context;
import android.os.CancellationSignal;
import hob.app.Json;
import hob.app.Part;
import hob.app.Refusal;
import java.util.Locale;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** Serves the requests that begin with "device". */
public final class DevicePart extends Part {
    private final Context context;

    public DevicePart(Context context) {
        this.context = context;
    }

    @Override
    public Object serve(String method, JSONObject params, CancellationSignal cancel)
            throws Refusal, JSONException, InterruptedException {
        switch (method) {
            case "device.granted":
                return granted(strings(params.getJSONArray("permissions")));
            case "device.ask":
                return ask(strings(params.getJSONArray("permissions")));
            case "device.apps":
                return Activities.list(context);
            case "device.start":
                Activities.start(context, params);
                return null;
            case "device.battery":
                return State.battery(context);
            case "device.network":
                return State.network(context);
            case "device.facts":
                return State.facts(context);
            case "device.volume":
                return State.volume(context, params);
            case "device.brightness":
                return State.brightness(context, params);
            case "device.location":
                return Senses.locate(context, params.getLong("wait_ms"));
            case "device.sense":
                return Senses.sample(context, params.getInt("type"), params.getLong("wait_ms"));
            case "device.query":
                return Records.query(context, params, cancel);
            case "device.insert":
                return Records.insert(context, params);
            case "device.call":
                return Telephone.call(context, params);
            case "device.sms":
                return Telephone.text(context, params);
            default:
                return super.serve(method, params, cancel);
        }
    }

    static String[] strings(JSONArray list) throws JSONException {
        String[] strings = new String[list.length()];

        for (int i = 0; i < strings.length; i++) {
            strings[i] = list.getString(i);
        }
        return strings;
    }

    private JSONObject granted(String[] permissions) throws JSONException {
        JSONObject held = new JSONObject();

        for (String permission : permissions) {
            held.put(permission, Permissions.has(context, permission));
        }
        return held;
    }

    private JSONObject ask(String[] permissions) throws InterruptedException {
        String answer = Permissions.ask(context, permissions).name();

        return Json.of("answer", answer.toLowerCase(Locale.ROOT));
    }
}
