package hob.app.link;

import android.app.Notification;
import android.app.NotificationChannel;
import android.app.NotificationManager;
import android.app.PendingIntent;
import android.content.Context;
import android.content.Intent;
import android.graphics.drawable.Icon;
import hob.app.Json;
import hob.app.R;
import java.util.Arrays;
import org.json.JSONArray;
import org.json.JSONObject;

/** Makes a Notification of the core's "notice.show". */
final class Poster {
    private static final String APPROVALS = "approvals";
    private static final String REMINDERS = "reminders";
    private static final String MESSAGES = "messages";

    private final Context context;
    private final JSONObject notice;
    private final boolean waits;

    Poster(Context context, JSONObject notice) {
        this.context = context;
        this.notice = notice;
        waits = notice.optBoolean("waits");
    }

    /** It may be called again, and then renames them in the language of the day. */
    static void makeChannels(Context context) {
        context.getSystemService(NotificationManager.class).createNotificationChannels(
                Arrays.asList(channel(context, APPROVALS, R.string.link_approvals, true),
                        channel(context, REMINDERS, R.string.link_reminders, true),
                        channel(context, MESSAGES, R.string.link_messages, false)));
    }

    private static NotificationChannel channel(Context context, String id, int name,
            boolean isUrgent) {
        NotificationChannel channel = new NotificationChannel(id, context.getString(name),
                isUrgent ? NotificationManager.IMPORTANCE_HIGH
                        : NotificationManager.IMPORTANCE_DEFAULT);

        channel.enableVibration(isUrgent);
        return channel;
    }

    Notification build(boolean isHidden) {
        Notification.Builder builder = isHidden ? hidden() : whole();

        if (waits) {
            builder.setTimeoutAfter(
                    Math.max(1, notice.optLong("until") - System.currentTimeMillis()));
            builder.setPublicVersion(hidden().build());
        }
        return builder.build();
    }

    /** What waits stays off watches, and gets no replies that Android has thought of. */
    private Notification.Builder common() {
        String channel = waits ? APPROVALS : notice.optBoolean("is_urgent") ? REMINDERS : MESSAGES;
        Notification.Builder builder = new Notification.Builder(context, channel)
                .setSmallIcon(R.drawable.status)
                .setContentTitle(notice.optString("title"))
                .setVisibility(Notification.VISIBILITY_PRIVATE)
                .setContentIntent(act(null, true))
                .setAutoCancel(!waits)
                .setOnlyAlertOnce(true)
                .setShowWhen(!waits)
                .setLocalOnly(waits)
                .setAllowSystemGeneratedContextualActions(false);

        if (waits || notice.optBoolean("is_offer")) {
            builder.setDeleteIntent(
                    intent("notice.gone", Json.of("key", notice.optString("key")), false));
        }
        return builder;
    }

    private Notification.Builder hidden() {
        return addActions(common().setContentText(notice.optString("hidden")), true);
    }

    private Notification.Builder whole() {
        String text = notice.optString("text");

        return addActions(common()
                .setSubText(notice.optString("origin", null))
                .setContentText(text)
                .setStyle(new Notification.BigTextStyle().bigText(text)), false);
    }

    private Notification.Builder addActions(Notification.Builder builder, boolean isHidden) {
        JSONArray actions = notice.optJSONArray("actions");
        Icon icon = Icon.createWithResource(context, R.drawable.status);

        for (int i = 0; actions != null && i < actions.length(); i++) {
            JSONObject action = actions.optJSONObject(i);

            if (!isHidden || action.optBoolean("when_locked")) {
                builder.addAction(new Notification.Action.Builder(icon, action.optString("label"),
                        act(action.optJSONObject("reply"), action.optBoolean("prompts"))).build());
            }
        }
        return builder;
    }

    private PendingIntent act(JSONObject reply, boolean prompts) {
        return intent("notice.act", Json.of("key", notice.opt("key"), "reply", reply,
                "view", notice.opt("view"), "is_offer", notice.opt("is_offer")), prompts);
    }

    private PendingIntent intent(String kind, JSONObject data, boolean prompts) {
        Intent intent = new Intent(context, prompts ? Stage.class : Buttons.class)
                .setData(Notices.addressOf(kind, data));

        return prompts
                ? PendingIntent.getActivity(context, 0,
                        intent.addFlags(Intent.FLAG_ACTIVITY_NEW_TASK),
                        PendingIntent.FLAG_IMMUTABLE)
                : PendingIntent.getBroadcast(context, 0,
                        intent.addFlags(Intent.FLAG_RECEIVER_FOREGROUND),
                        PendingIntent.FLAG_IMMUTABLE);
    }
}
