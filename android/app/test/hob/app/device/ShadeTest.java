package hob.app.device;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.robolectric.Shadows.shadowOf;

import android.app.Notification;
import android.app.NotificationManager;
import android.app.PendingIntent;
import android.app.Person;
import android.app.RemoteInput;
import android.content.ComponentName;
import android.content.Intent;
import android.os.Process;
import android.service.notification.StatusBarNotification;
import hob.app.Command;
import hob.app.ScriptedModel;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.json.JSONArray;
import org.json.JSONObject;
import org.junit.Before;
import org.junit.Test;
import org.robolectric.Robolectric;

public final class ShadeTest extends DeviceCase {
    private static final String CHAT = "org.example.chat";
    private static final String REPLY = "org.example.chat.REPLY";
    private static final Person ME = new Person.Builder().setName("Me").build();

    private ShadeListener listener;

    @Before
    public void bind() {
        listener = Robolectric.buildService(ShadeListener.class).create().get();
        listener.onListenerDisconnected();
    }

    @Test
    public void aMessageReachesTriageAndIsAnsweredOnceAllowed() throws Exception {
        model.script(ScriptedModel.say("{\"action\":\"act\",\"line\":\"\",\"why\":\"A question\"}"),
                ShadeTest::answerAsTold, ScriptedModel.say("I have answered Ana."));
        start();
        connect();
        post("hob.app", 1, message("Hob", "Allow this?").build());
        post(CHAT, 1, message("Ana", "Dinner at 7?").build());

        JSONObject question = approval();
        assertHas(model.requests.get(0).toString(), "You screen notifications");
        assertHas(ScriptedModel.last(model.requests.get(0)), "From: Ana\nText: Dinner at 7?");
        assertHas(question.toString(), "Reply to “Ana”");
        assertHas(question.toString(), "七点见 😀");
        assertEquals(List.of(), replies());

        hob("allow", question.getString("id"));
        await("the turn's end", () -> model.requests.size() == 3);
        assertEquals(List.of("七点见 😀"), replies());
        assertFalse(model.requests.toString().contains("Allow this?"));
    }

    @Test
    public void nothingIsSentWhenDeniedOrWhenAnotherHasTakenTheNotification() throws Exception {
        set("HOB_NOTIFY", "off");
        start();
        post(CHAT, 1, message("Ana", "Dinner at 7?").build());
        connect();

        String id = items(1).getJSONObject(0).getString("reply_id");
        for (String answer : List.of("deny", "allow")) {
            model.script(ScriptedModel.call("reply_to_notification", "reply_id", id, "text", "Yes"),
                    ScriptedModel.say("It was not sent."));
            Command turn = begin("ask", "Say yes to Ana");
            String question = approval().getString("id");
            if (answer.equals("allow")) {
                listener.cancelAllNotifications();
                post(CHAT, 1, message("Ben", "Lend me 500?").build());
            }
            hob(answer, question);
            turn.status();
        }
        assertHas(model.requests.get(model.requests.size() - 1).toString(), "nothing was sent");
        assertEquals(List.of(), replies());
    }

    @Test
    public void whatIsShowingIsListedOnceAccessIsGiven() throws Exception {
        Notification.Builder worn = plain("Cy", "On a watch")
                .extend(new Notification.WearableExtender().addAction(replyAction()));

        set("HOB_NOTIFY", "off");
        start();
        assertHas(call("get_notifications").getString("hint"), "notification access");
        shadowOf(listener).addActiveNotification(CHAT, 1, worn.build());
        connect();
        post(CHAT, 2, plain("Chat", "2 new messages").setGroup("g").setGroupSummary(true).build());
        post(CHAT, 3, plain("Me", "Mine").setStyle(
                new Notification.MessagingStyle(ME).addMessage("Mine", 1, ME)).build());
        post("org.example.shop", 1, plain("Parcel", "Short")
                .setStyle(new Notification.BigTextStyle().bigText("It is at the door")).build());

        JSONArray items = items(2);
        assertMembers(items.getJSONObject(0), "text", "It is at the door", "reply_id", null);
        assertMembers(call("reply_to_notification", "text", "Hello",
                "reply_id", items.getJSONObject(1).getString("reply_id")), "to", "Cy");
        assertEquals(List.of("Hello"), replies());
    }

    private static JSONObject answerAsTold(JSONObject request) throws Exception {
        Matcher id = Pattern.compile("\"reply_id\":\"(\\w+)\"")
                .matcher(ScriptedModel.last(request));

        id.find();
        return ScriptedModel.call("reply_to_notification", "reply_id", id.group(1),
                "text", "七点见 😀").reply(request);
    }

    private void connect() {
        shadowOf(context.getSystemService(NotificationManager.class))
                .setNotificationListenerAccessGranted(
                        new ComponentName(context, ShadeListener.class), true);
        listener.onListenerConnected();
    }

    private void post(String app, int id, Notification notification) {
        StatusBarNotification posted = new StatusBarNotification(app, app, id, null, 10100, 0, 0,
                notification, Process.myUserHandle(), System.currentTimeMillis());

        shadowOf(listener).addActiveNotification(posted);
        listener.onNotificationPosted(posted);
    }

    private Notification.Builder plain(String title, String text) {
        return new Notification.Builder(context, "chats").setSmallIcon(android.R.drawable.star_on)
                .setContentTitle(title).setContentText(text);
    }

    private Notification.Builder message(String sender, String text) {
        return plain(sender, text).addAction(replyAction())
                .setStyle(new Notification.MessagingStyle(ME)
                        .addMessage(text, 1, new Person.Builder().setName(sender).build()));
    }

    private Notification.Action replyAction() {
        PendingIntent send = PendingIntent.getBroadcast(context, 0, new Intent(REPLY),
                PendingIntent.FLAG_MUTABLE);

        return new Notification.Action.Builder(null, "Reply", send)
                .addRemoteInput(new RemoteInput.Builder("words").build()).build();
    }

    /** As the chat app reads them. */
    private List<String> replies() {
        return shadowOf(context).getBroadcastIntents().stream()
                .filter(intent -> REPLY.equals(intent.getAction()))
                .map(intent -> RemoteInput.getResultsFromIntent(intent).getCharSequence("words"))
                .map(CharSequence::toString).toList();
    }

    private JSONObject approval() {
        return await("one", () -> new JSONArray(hob("approvals", "--json")).optJSONObject(0));
    }

    private JSONArray items(int count) {
        return await(count + " notifications", () -> {
            JSONArray items = call("get_notifications").getJSONArray("items");

            return items.length() == count ? items : null;
        });
    }
}
