package hob.app.link;

import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;

/** Receives what a notification does with nothing to show: Deny, a choice, being swiped away. */
public final class Buttons extends BroadcastReceiver {
    @Override
    public void onReceive(Context context, Intent intent) {
        Notices.report(context, intent);
    }
}
