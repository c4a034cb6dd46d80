package hob.app;

import android.Manifest;
import android.app.Notification;
import android.app.NotificationChannel;
import android.app.NotificationManager;
import android.app.PendingIntent;
import android.app.Service;
import android.content.Context;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.content.pm.ServiceInfo;
import android.os.Build;
import android.os.IBinder;
import android.util.Log;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The service that keeps Android from ending the app, and its notification. */
public final class Foreground extends Service {
    private static final String CHANNEL = "life";
    private static final int NOTIFICATION = 1;

    // The class's lock guards these.
    private static final List<Use> USES = new ArrayList<>();
    private static Foreground running;
    private static boolean busy;
    private static String status;
    private static String problem;
    private int declared;

    /** What Android gives an app that is out of sight only if its service says so. */
    public enum Use {
        MICROPHONE(ServiceInfo.FOREGROUND_SERVICE_TYPE_MICROPHONE,
                Manifest.permission.RECORD_AUDIO);

        private final int type;
        private final String permission;

        Use(int type, String permission) {
            this.type = type;
            this.permission = permission;
        }
    }

    /**
     * From any thread, before opening the device. Each call needs its {@link #release}, whatever it
     * returns. False if Android refuses for now, as 14 may while no activity of Hob's shows: it is
     * asked again at each {@link Core#wake}.
     */
    public static synchronized boolean hold(Use use) {
        USES.add(use);
        return running != null && running.declare() && running.isGranted(use);
    }

    public static synchronized void release(Use use) {
        USES.remove(use);
        refresh();
    }

    static synchronized void start(Context context) {
        if (running != null) {
            if (!USES.isEmpty()) {
                refresh();
            }
            return;
        }
        try {
            context.startForegroundService(new Intent(context, Foreground.class));
        } catch (IllegalStateException notNow) {
            Log.w(Core.TAG, "Android allows no service now, so the core runs without one.", notNow);
        }
    }

    static synchronized void stop() {
        if (running != null) {
            running.stopSelf();
            running = null;
        }
    }

    public static synchronized void showBusy(boolean isBusy) {
        if (busy != isBusy) {
            busy = isBusy;
            refresh();
        }
    }

    /** Null for none. */
    public static synchronized void showStatus(String sentence) {
        if (!Objects.equals(status, sentence)) {
            status = sentence;
            refresh();
        }
    }

    static synchronized void showProblem(String sentence) {
        if (!Objects.equals(problem, sentence)) {
            problem = sentence;
            refresh();
        }
    }

    public static synchronized void refresh() {
        if (running != null && !running.declare()) {
            running.declare(running.declared & running.wanted());
        }
    }

    @Override
    public void onCreate() {
        NotificationChannel channel = new NotificationChannel(CHANNEL,
                getString(R.string.life_channel), NotificationManager.IMPORTANCE_LOW);

        channel.setShowBadge(false);
        getSystemService(NotificationManager.class).createNotificationChannel(channel);
    }

    @Override
    public int onStartCommand(Intent intent, int flags, int startId) {
        synchronized (Foreground.class) {
            if (!declare() && !declare(0)) {
                stopSelf();
                return START_NOT_STICKY;
            }
            running = this;
        }
        Core.wake(this);
        return START_STICKY;
    }

    @Override
    public void onDestroy() {
        synchronized (Foreground.class) {
            running = running == this ? null : running;
        }
    }

    @Override
    public IBinder onBind(Intent intent) {
        return null;
    }

    private boolean isGranted(Use use) {
        return checkSelfPermission(use.permission) == PackageManager.PERMISSION_GRANTED;
    }

    private boolean declare() {
        return declare(wanted());
    }

    private int wanted() {
        int types = 0;

        for (Use use : USES) {
            types |= isGranted(use) ? use.type : 0;
        }
        return types;
    }

    private boolean declare(int types) {
        int base = Build.VERSION.SDK_INT >= 34
                ? ServiceInfo.FOREGROUND_SERVICE_TYPE_SPECIAL_USE : 0;

        try {
            startForeground(NOTIFICATION, notification(), base | types);
            declared = types;
            return true;
        } catch (SecurityException | IllegalStateException refused) {
            Log.w(Core.TAG, "Android refuses the service's types " + types, refused);
            return false;
        }
    }

    private Notification notification() {
        Intent open = getPackageManager().getLaunchIntentForPackage(getPackageName());
        Notification.Builder builder = frame().setPublicVersion(frame().build());

        if (problem == null) {
            builder.setContentText(status);
        } else {
            builder.setContentText(problem)
                    .setStyle(new Notification.BigTextStyle().bigText(problem));
        }
        if (open != null) {
            builder.setContentIntent(
                    PendingIntent.getActivity(this, 0, open, PendingIntent.FLAG_IMMUTABLE));
        }
        return builder.build();
    }

    /** All that a lock screen which hides private content shows. */
    private Notification.Builder frame() {
        PendingIntent stop = PendingIntent.getBroadcast(this, 0,
                new Intent(Waker.STOP, null, this, Waker.class), PendingIntent.FLAG_IMMUTABLE);
        int title = busy ? R.string.life_busy : R.string.life_idle;

        return new Notification.Builder(this, CHANNEL)
                .setSmallIcon(R.drawable.status)
                .setContentTitle(getString(problem == null ? title : R.string.life_failing))
                .setCategory(Notification.CATEGORY_SERVICE)
                .setOngoing(true)
                .setOnlyAlertOnce(true)
                .setShowWhen(false)
                .addAction(new Notification.Action.Builder(null, getString(R.string.life_stop),
                        stop).build());
    }
}
