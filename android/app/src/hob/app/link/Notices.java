package hob.app.link;

import android.app.NotificationManager;
import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import android.net.Uri;
import android.service.notification.StatusBarNotification;
import android.util.Log;
import android.widget.Toast;
import hob.app.Core;
import hob.app.Json;
import hob.app.Part;
import hob.app.Power;
import java.util.LinkedHashMap;
import java.util.Map;
import org.json.JSONException;
import org.json.JSONObject;

/**
 * Posts the core's notifications. Android's default is to show even a private one on the lock
 * screen, so while the phone is locked, those that wait for an answer are posted without text.
 */
public final class Notices extends Part {
    /** For what means nothing to the next core, and for all else. */
    static final int PASSING = 20;
    static final int LASTING = 21;

    private static final String SCHEME = "hob-notice";

    private final Context context;
    private final NotificationManager manager;
    private final Map<String, JSONObject> waiting = new LinkedHashMap<>();
    private final BroadcastReceiver screen = new BroadcastReceiver() {
        @Override
        public void onReceive(Context unused, Intent intent) {
            for (JSONObject notice : waiting.values()) {
                post(notice, isLocked() && !Intent.ACTION_USER_PRESENT.equals(intent.getAction()));
            }
        }
    };

    public Notices(Context context) {
        this.context = context;
        manager = context.getSystemService(NotificationManager.class);
    }

    /** The whole event is in the address, so no two actions can share a PendingIntent. */
    static Uri addressOf(String kind, JSONObject data) {
        return Uri.fromParts(SCHEME, kind, data.toString());
    }

    static void report(Context context, Intent intent) {
        Uri address = intent.getData();

        if (address == null || !SCHEME.equals(address.getScheme())) {
            return;
        }
        try {
            String kind = address.getSchemeSpecificPart();
            JSONObject data = new JSONObject(address.getFragment());

            if (kind.equals("notice.act")) {
                Core.deliver(context, kind, data);
            } else {
                Core.tell(kind, data);
            }
        } catch (JSONException damaged) {
            Log.w(Core.TAG, "A notification's action is damaged.");
        }
    }

    @Override
    public void hear(String kind, JSONObject data) throws JSONException {
        if (kind.equals("notice.show")) {
            show(data);
        } else if (kind.equals("notice.hide")) {
            forget(data.getString("key"));
            manager.cancel(data.getString("key"), PASSING);
        } else if (kind.equals("notice.over")) {
            if (data.has("text")) {
                Toast.makeText(context, data.getString("text"), Toast.LENGTH_LONG).show();
            }
            Stage.leave();
        }
    }

    private void show(JSONObject notice) throws JSONException {
        String key = notice.getString("key");

        Poster.makeChannels(context);
        if (!manager.areNotificationsEnabled()) {
            Core.tell("notice.blocked", Json.of("key", key));
            return;
        }
        if (notice.optBoolean("waits") && waiting.put(key, notice) == null && waiting.size() == 1) {
            Power.watchScreen(context, screen);
        }
        post(notice, notice.optBoolean("waits") && isLocked());
    }

    private boolean isLocked() {
        return Power.isLocked(context) || !Power.isLit(context);
    }

    private void post(JSONObject notice, boolean isHidden) {
        manager.notify(notice.optString("key"),
                notice.optBoolean("waits") || notice.optBoolean("is_offer") ? PASSING : LASTING,
                new Poster(context, notice).build(isHidden));
    }

    private void forget(String key) {
        if (waiting.remove(key) != null && waiting.isEmpty()) {
            context.unregisterReceiver(screen);
        }
    }

    /** They outlive a process that was killed. */
    @Override
    public void coreStarted() {
        for (StatusBarNotification posted : manager.getActiveNotifications()) {
            if (posted.getId() == PASSING && !waiting.containsKey(posted.getTag())) {
                manager.cancel(posted.getTag(), PASSING);
            }
        }
    }

    @Override
    public void coreEnded() {
        for (String key : waiting.keySet().toArray(new String[0])) {
            forget(key);
        }
        coreStarted();
        Stage.leave();
    }
}
