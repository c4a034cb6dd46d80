package hob.app.device;

import android.Manifest;
import android.app.AlarmManager;
import android.app.NotificationManager;
import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.os.Build;
import android.provider.Settings;
import hob.app.Refusal;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** What Android lets the app do, and the way to ask for more from a service. */
public final class Permissions {
    /** What came of asking. */
    public enum Answer { GRANTED, DENIED, WAITING, NO_DIALOG }

    private static final long PATIENCE_S = 30;
    private static final AtomicInteger LAST_TICKET = new AtomicInteger();
    private static final Map<Integer, BlockingQueue<Answer>> OPEN = new ConcurrentHashMap<>();

    private Permissions() {
    }

    /** It also knows those that are granted on a page of the settings. */
    public static boolean has(Context context, String... permissions) {
        for (String permission : permissions) {
            if (!holds(context, permission)) {
                return false;
            }
        }
        return true;
    }

    public static void require(Context context, String permission) throws Refusal {
        if (!holds(context, permission)) {
            throw Refusal.denied("Hob has not been granted " + permission + ".");
        }
    }

    /** Shows Android's dialog, and blocks until it is answered or half a minute has passed. */
    public static Answer ask(Context context, String... permissions) throws InterruptedException {
        if (has(context, permissions)) {
            return Answer.GRANTED;
        }

        int ticket = LAST_TICKET.incrementAndGet();
        BlockingQueue<Answer> answers = new ArrayBlockingQueue<>(1);
        OPEN.put(ticket, answers);
        try {
            Activities.start(context, new Intent(context, PermissionActivity.class)
                    .addFlags(Intent.FLAG_ACTIVITY_MULTIPLE_TASK)
                    .putExtra(PermissionActivity.PERMISSIONS, permissions)
                    .putExtra(PermissionActivity.TICKET, ticket));
            Answer answer = answers.poll(PATIENCE_S, TimeUnit.SECONDS);
            return answer == null ? Answer.WAITING : answer;
        } catch (Refusal fromTheBackground) {
            return Answer.NO_DIALOG;
        } finally {
            OPEN.remove(ticket);
        }
    }

    static void answer(int ticket, Answer answer) {
        BlockingQueue<Answer> answers = OPEN.get(ticket);

        if (answers != null) {
            answers.offer(answer);
        }
    }

    private static boolean holds(Context context, String permission) {
        NotificationManager notifications = context.getSystemService(NotificationManager.class);

        switch (permission) {
            case Manifest.permission.WRITE_SETTINGS:
                return Settings.System.canWrite(context);
            case Manifest.permission.POST_NOTIFICATIONS:
                return notifications.areNotificationsEnabled();
            case Manifest.permission.BIND_NOTIFICATION_LISTENER_SERVICE:
                return notifications.isNotificationListenerAccessGranted(
                        new ComponentName(context, ShadeListener.class));
            case Manifest.permission.SCHEDULE_EXACT_ALARM:
                return Build.VERSION.SDK_INT < 31
                        || context.getSystemService(AlarmManager.class).canScheduleExactAlarms();
            default:
                return context.checkSelfPermission(permission) == PackageManager.PERMISSION_GRANTED;
        }
    }
}
