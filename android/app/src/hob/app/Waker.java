package hob.app;

import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;

/** Starts Hob after a boot or an update, and takes the notification's Stop. */
public final class Waker extends BroadcastReceiver {
    static final String STOP = "hob.app.STOP";

    @Override
    public void onReceive(Context context, Intent intent) {
        if (STOP.equals(intent.getAction())) {
            Core.tell("system.stop", null);
        } else {
            Core.wake(context);
        }
    }
}
