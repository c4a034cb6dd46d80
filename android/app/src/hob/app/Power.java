package hob.app;

import android.app.KeyguardManager;
import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import android.content.IntentFilter;
import android.os.PowerManager;

/** Whether the phone sleeps, and the way to keep it from sleeping. */
public final class Power {
    private Power() {
    }

    /** It counts nothing, so it may be released after it has lapsed. */
    public static PowerManager.WakeLock newLock(Context context, String purpose) {
        PowerManager.WakeLock lock = context.getSystemService(PowerManager.class)
                .newWakeLock(PowerManager.PARTIAL_WAKE_LOCK, "hob:" + purpose);

        lock.setReferenceCounted(false);
        return lock;
    }

    public static boolean isLit(Context context) {
        return context.getSystemService(PowerManager.class).isInteractive();
    }

    public static boolean isLocked(Context context) {
        return context.getSystemService(KeyguardManager.class).isKeyguardLocked();
    }

    /** From Doze and the battery's other savings. */
    public static boolean isExempt(Context context) {
        return context.getSystemService(PowerManager.class)
                .isIgnoringBatteryOptimizations(context.getPackageName());
    }

    /** It hears of the screen going on or off, and of an unlocking. */
    public static void watchScreen(Context context, BroadcastReceiver receiver) {
        IntentFilter changes = new IntentFilter(Intent.ACTION_USER_PRESENT);

        changes.addAction(Intent.ACTION_SCREEN_OFF);
        changes.addAction(Intent.ACTION_SCREEN_ON);
        // Only the system sends these, so they take no export flag.
        context.registerReceiver(receiver, changes);
    }
}
