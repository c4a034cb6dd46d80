package hob.app.link;

import android.app.AlarmManager;
import android.app.PendingIntent;
import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import android.os.PowerManager;
import android.os.SystemClock;
import hob.app.Core;
import hob.app.Power;

/** An alarm that rings in Doze too, when the core's own timers stand still. Main thread only. */
public final class Heartbeat extends BroadcastReceiver {
    /** Long enough for a ping to go unanswered, and for the connection that follows. */
    private static final long AWAKE_MS = 15000;

    private static long periodMs;
    private static PowerManager.WakeLock awake;

    /** 0 stops it. */
    static void set(Context context, long ms) {
        AlarmManager alarms = context.getSystemService(AlarmManager.class);
        PendingIntent beat = PendingIntent.getBroadcast(context, 0,
                new Intent(context, Heartbeat.class), PendingIntent.FLAG_IMMUTABLE);

        periodMs = ms;
        if (ms > 0) {
            alarms.setAndAllowWhileIdle(AlarmManager.ELAPSED_REALTIME_WAKEUP,
                    SystemClock.elapsedRealtime() + ms, beat);
        } else {
            alarms.cancel(beat);
            rest();
        }
    }

    /** Until the core has checked the link. */
    static void keepAwake(Context context) {
        rest();
        awake = Power.newLock(context, "link");
        awake.acquire(AWAKE_MS);
    }

    static void rest() {
        if (awake != null) {
            awake.release();
            awake = null;
        }
    }

    /** If the process was killed, this brings the core back, which sets the next. */
    @Override
    public void onReceive(Context context, Intent intent) {
        set(context, periodMs);
        keepAwake(context);
        Core.deliver(context, "link.beat", null);
    }
}
