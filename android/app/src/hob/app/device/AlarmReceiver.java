package hob.app.device;

import android.app.AlarmManager;
import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import hob.app.Core;

/** Something is due. The core's own timers see that, once it runs and the phone is awake. */
public final class AlarmReceiver extends BroadcastReceiver {
    /** Enough for a core to start and begin a turn, which has a lock of its own. */
    private static final long AWAKE_MS = 30000;

    @Override
    public void onReceive(Context context, Intent intent) {
        if (AlarmManager.ACTION_SCHEDULE_EXACT_ALARM_PERMISSION_STATE_CHANGED
                .equals(intent.getAction())) {
            Core.deliver(context, "alarm.state", AlarmPart.describe(context));
        } else {
            AlarmPart.stayAwake(context, AWAKE_MS);
            Core.wake(context);
        }
    }
}
