package hob.app.device;

import android.app.KeyguardManager;
import android.app.Notification;
import android.app.Notification.MessagingStyle.Message;
import android.app.PendingIntent;
import android.app.Person;
import android.app.RemoteInput;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.os.Build;
import android.os.Bundle;
import android.service.notification.NotificationListenerService;
import android.service.notification.StatusBarNotification;
import android.text.TextUtils;
import hob.app.Core;
import hob.app.Json;
import hob.app.Refusal;
import java.util.List;
import org.json.JSONArray;
import org.json.JSONObject;

/** Tells the core of other apps' notifications, and answers them through their reply fields. */
public final class ShadeListener extends NotificationListenerService {
    /** For the core to hear of one, and to ask for longer if it matters. */
    private static final long HANDOVER_MS = 1000;

    private static volatile ShadeListener connected;

    /** Null unless the person has granted access, and Android has bound it. */
    static ShadeListener connected() {
        return connected;
    }

    @Override
    public void onListenerConnected() {
        connected = this;
        Core.deliver(this, "shade.changed", null);
    }

    @Override
    public void onListenerDisconnected() {
        connected = null;
        Core.tell("shade.changed", null);
    }

    @Override
    public void onDestroy() {
        connected = null;
        super.onDestroy();
    }

    @Override
    public void onNotificationPosted(StatusBarNotification posted) {
        if (!isAnothers(posted)) {
            return;
        }
        // A progress bar posts at every step, which is worth neither a queue nor the battery.
        if (posted.isOngoing()) {
            Core.tell("shade.posted", describe(posted));
        } else {
            AlarmPart.stayAwake(this, HANDOVER_MS);
            Core.deliver(this, "shade.posted", describe(posted));
        }
    }

    @Override
    public void onNotificationRemoved(StatusBarNotification removed) {
        if (isAnothers(removed)) {
            Core.tell("shade.removed", Json.of("key", removed.getKey()));
        }
    }

    JSONArray list() {
        JSONArray all = new JSONArray();

        for (StatusBarNotification each : showing()) {
            if (isAnothers(each)) {
                all.put(describe(each));
            }
        }
        return all;
    }

    /** An app may use one key for whoever wrote last, so the title must still be the same. */
    void reply(String key, String title, String text) throws Refusal {
        for (StatusBarNotification each : showing()) {
            Notification notification = each.getNotification();

            if (each.getKey().equals(key) && titleOf(notification).equals(title)
                    && replyAction(notification) != null) {
                send(replyAction(notification), text);
                return;
            }
        }
        throw Refusal.missing("That notification has gone, so nothing was sent. Open its app.");
    }

    private void send(Notification.Action action, String text) throws Refusal {
        Intent filled = new Intent().addFlags(Intent.FLAG_RECEIVER_FOREGROUND);
        Bundle results = new Bundle();

        if (Build.VERSION.SDK_INT >= 31 && action.isAuthenticationRequired()
                && getSystemService(KeyguardManager.class).isDeviceLocked()) {
            throw new Refusal("That app takes no reply while the phone is locked, so nothing was "
                    + "sent. Ask the person to unlock it.");
        }
        results.putCharSequence(textField(action).getResultKey(), text);
        RemoteInput.addResultsToIntent(action.getRemoteInputs(), filled, results);
        RemoteInput.setResultsSource(filled, RemoteInput.SOURCE_FREE_FORM_INPUT);
        try {
            action.actionIntent.send(this, 0, filled);
        } catch (PendingIntent.CanceledException withdrawn) {
            throw Refusal.missing("The app takes no reply there any more, so nothing was sent.");
        }
    }

    private StatusBarNotification[] showing() {
        StatusBarNotification[] all = getActiveNotifications();

        return all == null ? new StatusBarNotification[0] : all;
    }

    private boolean isAnothers(StatusBarNotification notification) {
        return notification != null && !notification.getPackageName().equals(getPackageName());
    }

    private JSONObject describe(StatusBarNotification posted) {
        Notification notification = posted.getNotification();

        try {
            return Json.of("key", posted.getKey(), "pkg", posted.getPackageName(),
                    "app", labelOf(posted.getPackageName()), "when", posted.getPostTime(),
                    "flags", notification.flags, "message", lastMessage(notification),
                    "category", notification.category, "title", titleOf(notification),
                    "text", text(notification, Notification.EXTRA_TEXT),
                    "big_text", text(notification, Notification.EXTRA_BIG_TEXT),
                    "progress_max", notification.extras.getInt(Notification.EXTRA_PROGRESS_MAX),
                    "can_reply", replyAction(notification) != null);
        } catch (RuntimeException unreadable) {
            // Its extras hold a class of its own app's, which must not bring this one down.
            return Json.of();
        }
    }

    /** Of a conversation. A message without a sender is the person's own. */
    @SuppressWarnings("deprecation")
    private static JSONObject lastMessage(Notification notification) {
        List<Message> messages = Message.getMessagesFromBundleArray(
                notification.extras.getParcelableArray(Notification.EXTRA_MESSAGES));

        if (messages.isEmpty()) {
            return null;
        }

        Message last = messages.get(messages.size() - 1);
        Person self = notification.extras.getParcelable(Notification.EXTRA_MESSAGING_PERSON);
        return Json.of("at", last.getTimestamp(),
                "own", last.getSenderPerson() == null || isSame(last.getSenderPerson(), self));
    }

    /** As Android's own conversation view tells people apart. */
    private static boolean isSame(Person one, Person other) {
        return other != null && (one.getKey() == null && other.getKey() == null
                ? TextUtils.equals(one.getName(), other.getName())
                : TextUtils.equals(one.getKey(), other.getKey()));
    }

    private String labelOf(String packageName) {
        PackageManager packages = getPackageManager();

        try {
            return packages.getApplicationInfo(packageName, 0).loadLabel(packages).toString();
        } catch (PackageManager.NameNotFoundException hidden) {
            return null;
        }
    }

    private static String titleOf(Notification notification) {
        return text(notification, Notification.EXTRA_TITLE);
    }

    private static String text(Notification notification, String extra) {
        return notification.extras.getCharSequence(extra, "").toString();
    }

    /** Some apps offer it to watches alone. */
    private static Notification.Action replyAction(Notification notification) {
        Notification.Action[] own = notification.actions;

        for (int i = 0; own != null && i < own.length; i++) {
            if (textField(own[i]) != null) {
                return own[i];
            }
        }
        for (Notification.Action worn
                : new Notification.WearableExtender(notification).getActions()) {
            if (textField(worn) != null) {
                return worn;
            }
        }
        return null;
    }

    private static RemoteInput textField(Notification.Action action) {
        RemoteInput[] fields = action.actionIntent == null ? null : action.getRemoteInputs();

        for (int i = 0; fields != null && i < fields.length; i++) {
            if (fields[i].getAllowFreeFormInput()) {
                return fields[i];
            }
        }
        return null;
    }
}
