package hob.app.link;

import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import android.os.CancellationSignal;
import hob.app.Core;
import hob.app.Json;
import hob.app.Part;
import hob.app.Power;
import hob.app.Refusal;
import java.util.HashMap;
import java.util.Map;
import org.json.JSONException;
import org.json.JSONObject;

/** What the link needs of Android: word of the network and the screen, a heartbeat, searches. */
public final class Link extends Part {
    private final Context context;
    private final Map<Long, Search> searches = new HashMap<>();
    private final BroadcastReceiver screen = new BroadcastReceiver() {
        @Override
        public void onReceive(Context unused, Intent intent) {
            Core.tell("link.screen",
                    Json.of("is_on", !Intent.ACTION_SCREEN_OFF.equals(intent.getAction())));
        }
    };
    private Networks networks;

    public Link(Context context) {
        this.context = context;
    }

    @Override
    public Object serve(String method, JSONObject params, CancellationSignal cancel)
            throws Refusal, JSONException, InterruptedException {
        if (method.equals("link.confirm")) {
            boolean confirmed = new Confirmation(params).ask(context);

            if (!params.has("no")) {
                Stage.leaveAndWait();
            }
            return Json.of("confirmed", confirmed);
        }
        if (method.equals("link.standing")) {
            return Json.of("has_lock", Lock.isSet(context), "is_exempt", Power.isExempt(context));
        }
        return super.serve(method, params, cancel);
    }

    @Override
    public void hear(String kind, JSONObject data) throws JSONException {
        if (kind.equals("link.watch")) {
            watch(data.optBoolean("is_on"), data.optLong("beat_ms"));
        } else if (kind.equals("link.rest")) {
            Heartbeat.rest();
        } else if (kind.equals("link.search")) {
            long id = data.getLong("id");

            searches.put(id, new Search(context, id, data.getString("type")));
        } else if (kind.equals("link.search_end") && searches.containsKey(data.getLong("id"))) {
            searches.remove(data.getLong("id")).end();
        }
    }

    private void watch(boolean isOn, long beatMs) {
        Heartbeat.set(context, beatMs);
        if (isOn && networks == null) {
            Power.watchScreen(context, screen);
            networks = new Networks(context);
        } else if (!isOn && networks != null) {
            context.unregisterReceiver(screen);
            networks.close();
            networks = null;
        }
    }

    @Override
    public void coreEnded() {
        watch(false, 0);
        for (Search search : searches.values()) {
            search.end();
        }
        searches.clear();
    }
}
