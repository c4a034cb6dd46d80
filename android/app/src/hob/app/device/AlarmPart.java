package hob.app.device;

import android.Manifest;
import android.app.AlarmManager;
import android.app.PendingIntent;
import android.content.Context;
import android.content.Intent;
import hob.app.Core;
import hob.app.Json;
import hob.app.Part;
import hob.app.Power;
import org.json.JSONException;
import org.json.JSONObject;

/** Wakes the phone when the core says. Its alarms outlive the core, so that they can restart it. */
public final class AlarmPart extends Part {
    private final Context context;

    public AlarmPart(Context context) {
        this.context = context;
    }

    /** Each lock lapses by itself, so none can be forgotten. */
    static void stayAwake(Context context, long ms) {
        Power.newLock(context, "due").acquire(ms);
    }

    static JSONObject describe(Context context) {
        return Json.of("exact", isExact(context));
    }

    @Override
    public void coreStarted() {
        Core.tell("alarm.state", describe(context));
    }

    @Override
    public void hear(String kind, JSONObject data) throws JSONException {
        if (kind.equals("alarm.set")) {
            set(data.getString("name"), data.getLong("at"));
        } else if (kind.equals("alarm.stay")) {
            stayAwake(context, data.getLong("ms"));
        }
    }

    private static boolean isExact(Context context) {
        return Permissions.has(context, Manifest.permission.SCHEDULE_EXACT_ALARM);
    }

    private void set(String name, long at) {
        AlarmManager alarms = context.getSystemService(AlarmManager.class);
        PendingIntent ring = PendingIntent.getBroadcast(context, 0,
                new Intent("hob.app.DUE." + name, null, context, AlarmReceiver.class),
                PendingIntent.FLAG_IMMUTABLE);

        if (at == 0) {
            alarms.cancel(ring);
        } else if (isExact(context)) {
            alarms.setExactAndAllowWhileIdle(AlarmManager.RTC_WAKEUP, at, ring);
        } else {
            alarms.setAndAllowWhileIdle(AlarmManager.RTC_WAKEUP, at, ring);
        }
    }
}
