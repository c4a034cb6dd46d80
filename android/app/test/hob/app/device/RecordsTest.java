package hob.app.device;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.robolectric.Shadows.shadowOf;

import android.app.Activity;
import android.app.PendingIntent;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.database.DatabaseUtils;
import android.media.AudioManager;
import android.provider.CalendarContract;
import android.provider.CalendarContract.Calendars;
import android.provider.CalendarContract.Events;
import android.provider.CalendarContract.Instances;
import android.provider.CallLog;
import android.provider.CallLog.Calls;
import android.provider.ContactsContract;
import android.provider.ContactsContract.CommonDataKinds.Email;
import android.provider.ContactsContract.CommonDataKinds.Event;
import android.provider.ContactsContract.CommonDataKinds.Note;
import android.provider.ContactsContract.CommonDataKinds.Organization;
import android.provider.ContactsContract.CommonDataKinds.Phone;
import android.provider.Telephony.Sms;
import android.telecom.TelecomManager;
import android.telephony.SmsManager;
import hob.app.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import org.json.JSONArray;
import org.json.JSONObject;
import org.junit.After;
import org.junit.Test;
import org.robolectric.annotation.Config;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowSmsManager;

/** The tables' columns are the framework's own constants, so the core's spelling is checked. */
public final class RecordsTest extends DeviceCase {
    private static final long HOUR = 3600_000;

    /** The real one asks the telephony service how to divide a text. */
    @Implements(SmsManager.class)
    public static final class Radio extends ShadowSmsManager {
        /** The usual one outlives a test, and may have been made with the usual shadow. */
        @Implementation
        protected static SmsManager getDefault() {
            return SmsManager.getSmsManagerForSubscriptionId(7);
        }

        @Implementation
        protected ArrayList<String> divideMessage(String text) {
            return new ArrayList<>(List.of(text.split("(?<=\\G.{70})")));
        }
    }

    private static String table(String name, String... columns) {
        return "CREATE TABLE " + name + " (" + String.join(", ", columns) + ")";
    }

    private static void add(Tables tables, String name, Object... row) {
        tables.database.execSQL("INSERT INTO " + name + " VALUES (?"
                + ", ?".repeat(row.length - 1) + ")", row);
    }

    @After
    public void closeTables() {
        Tables.closeAll();
    }

    @Test
    public void aContactIsMadeOfItsRows() throws Exception {
        Tables book = Tables.serve(ContactsContract.AUTHORITY, table("data", Phone.CONTACT_ID,
                Phone.DISPLAY_NAME, Phone.MIMETYPE, Phone.NUMBER, Phone.TYPE + " TEXT",
                Organization.TITLE, Phone.IS_SUPER_PRIMARY));

        add(book, "data", 1, "Zoë Li", Phone.CONTENT_ITEM_TYPE, "555 0100", 1, null, 0);
        add(book, "data", 2, "王芳", Phone.CONTENT_ITEM_TYPE, "138 0013 8000", 2, null, 0);
        add(book, "data", 1, "Zoë Li", Phone.CONTENT_ITEM_TYPE, "555 0199", 2, null, 1);
        add(book, "data", 1, "Zoë Li", Phone.CONTENT_ITEM_TYPE, "555 0199", 2, null, 0);
        add(book, "data", 1, "Zoë Li", Email.CONTENT_ITEM_TYPE, "zoe@example.org", 2, null, 0);
        add(book, "data", 1, "Zoë Li", Organization.CONTENT_ITEM_TYPE, "Acme", 1, "Chemist", 0);
        add(book, "data", 1, "Zoë Li", Event.CONTENT_ITEM_TYPE, "1990-02-03", 3, null, 0);
        add(book, "data", 1, "Zoë Li", Event.CONTENT_ITEM_TYPE, "2020-06-06", 1, null, 0);
        add(book, "data", 3, "Only a note", Note.CONTENT_ITEM_TYPE, "private", null, null, 0);
        start();
        assertHas(refusal("search_contacts"), "permission denied: contacts");
        grant("READ_CONTACTS");

        assertMembers(call("search_contacts"), "count", 2);
        JSONObject zoe = call("search_contacts", "query", "zoe").getJSONArray("contacts")
                .getJSONObject(0);
        assertMembers(zoe, "number", "555 0199", "organisation", "Acme", "title", "Chemist",
                "birthday", "1990-02-03");
        assertEquals(2, zoe.getJSONArray("numbers").length());
        assertMembers(zoe.getJSONArray("numbers").getJSONObject(0), "kind", "mobile");
        assertMembers(zoe.getJSONArray("emails").getJSONObject(0), "kind", "work");
        assertHas(call("search_contacts", "query", "芳").toString(), "138 0013 8000");
    }

    @Test
    public void theCalendarIsReadAndAddedTo() throws Exception {
        long soon = System.currentTimeMillis() + HOUR;
        Tables diary = Tables.serve(CalendarContract.AUTHORITY,
                table("instances", Instances.TITLE, Instances.DESCRIPTION, Instances.EVENT_LOCATION,
                        Instances.BEGIN, Instances.END, Instances.ALL_DAY, Instances.VISIBLE),
                table("calendars", Calendars._ID, Calendars.IS_PRIMARY, Calendars.VISIBLE,
                        Calendars.CALENDAR_ACCESS_LEVEL),
                table("events", Events.CALENDAR_ID, Events.TITLE, Events.DTSTART, Events.DTEND,
                        Events.EVENT_LOCATION, Events.DESCRIPTION, Events.EVENT_TIMEZONE));

        add(diary, "instances", "Later", null, null, soon + HOUR, soon + 2 * HOUR, 0, 1);
        add(diary, "instances", "Dentist", "Bring the card", "Elm St", soon, soon + HOUR, 0, 1);
        add(diary, "instances", "Hidden", null, null, soon, soon + HOUR, 0, 0);
        add(diary, "calendars", 1, 1, 1, Calendars.CAL_ACCESS_READ);
        grant("READ_CALENDAR", "WRITE_CALENDAR");
        start();

        JSONArray events = call("get_calendar").getJSONArray("events");
        assertEquals(2, events.length());
        assertMembers(events.getJSONObject(0), "title", "Dentist", "desc", "Bring the card",
                "location", "Elm St");

        assertHas(refusal("add_calendar_event", "title", "Tea", "begin_ms", soon), "no calendar");
        add(diary, "calendars", 2, 0, 1, Calendars.CAL_ACCESS_OWNER);
        add(diary, "calendars", 3, 1, 1, Calendars.CAL_ACCESS_OWNER);
        assertMembers(call("add_calendar_event", "title", "Tea's 茶", "begin_ms", soon),
                "event_uri", Events.CONTENT_URI + "/1");
        assertEquals("3 Tea's 茶 " + (soon + HOUR) + " " + TimeZone.getDefault().getID(),
                DatabaseUtils.stringForQuery(diary.database, "SELECT calendar_id || ' ' || title "
                        + "|| ' ' || dtend || ' ' || eventTimezone FROM events", null));
    }

    @Test
    public void theNewestCallsAndMessagesAreRead() throws Exception {
        Tables log = Tables.serve(CallLog.AUTHORITY, table("calls", Calls.CACHED_NAME, Calls.NUMBER,
                Calls.TYPE, Calls.DATE, Calls.DURATION));
        Tables texts = Tables.serve("sms", table("inbox", Sms.ADDRESS, Sms.BODY, Sms.DATE),
                table("sent", Sms.ADDRESS, Sms.BODY, Sms.DATE));

        for (int i = 1; i <= 20; i++) {
            add(log, "calls", null, "555" + i, Calls.MISSED_TYPE, i * HOUR, i);
            add(texts, "inbox", "555" + i, "Text " + i + "\n你好 😀", i * HOUR);
        }
        grant("READ_CALL_LOG", "READ_SMS");
        start();

        JSONArray calls = call("get_call_log").getJSONArray("calls");
        assertEquals(15, calls.length());
        assertMembers(calls.getJSONObject(0), "number", "55520", "type", "missed", "name", "",
                "duration_s", 20);
        assertMembers(call("read_sms").getJSONArray("messages").getJSONObject(0),
                "body", "Text 20\n你好 😀");
        assertMembers(call("read_sms", "box", "sent"), "count", 0);
    }

    @Test
    public void aNumberIsDialledOrCalled() throws Exception {
        TelecomManager telecom = context.getSystemService(TelecomManager.class);

        grant("CALL_PHONE");
        start();
        call("dial", "number", "*#06#");
        Intent dialer = nextActivity();
        assertEquals(Intent.ACTION_DIAL, dialer.getAction());
        assertEquals("*#06#", dialer.getData().getSchemeSpecificPart());
        assertHas(refusal("dial", "number", "5550100", "direct", true), "no mobile radio");

        fitRadio();
        Command calling = beginCall("dial", "number", "+1 555 0100", "direct", true);
        await("the call", () -> !shadowOf(telecom).getAllOutgoingCalls().isEmpty());
        context.getSystemService(AudioManager.class).setMode(AudioManager.MODE_IN_CALL);
        assertMembers(result(calling), "dialed", "+15550100");
        assertHas(refusal("dial", "number", "5550100", "direct", true), "in a call");
        assertEquals("tel:+15550100", shadowOf(telecom).getOnlyOutgoingCall().address.toString());
    }

    @Test
    @Config(shadows = Radio.class)
    public void aTextHasGoneWhenAllItsPartsHave() throws Exception {
        String body = "长".repeat(100);

        fitRadio();
        start();
        assertHas(refusal("send_sms", "number", "5550100", "body", body), "sms_send");
        assertNull(radio().getLastSentMultipartTextMessageParams());
        grant("SEND_SMS");
        assertMembers(result(send(body, Activity.RESULT_OK, Activity.RESULT_OK)), "sent", true);

        Command failing = send(body, Activity.RESULT_OK, SmsManager.RESULT_ERROR_NO_SERVICE);
        assertEquals(1, failing.status());
        assertHas(failing.printed(), "sent 1 of the message's 2 parts");
    }

    private Command send(String body, int... results) {
        radio().clearLastSentMultipartTextMessageParams();

        Command sending = beginCall("send_sms", "number", "555 0100", "body", body);
        var sent = await("the text", () -> radio().getLastSentMultipartTextMessageParams());
        assertEquals("5550100", sent.getDestinationAddress());
        assertEquals(body, String.join("", sent.getParts()));
        for (int i = 0; i < results.length; i++) {
            PendingIntent report = sent.getSentIntents().get(i);

            context.sendOrderedBroadcast(shadowOf(report).getSavedIntent(), null, null, null,
                    results[i], null, null);
            shadowOf(context.getMainLooper()).idle();
        }
        return sending;
    }

    private ShadowSmsManager radio() {
        return Shadow.extract(Telephone.radio(context));
    }

    private void fitRadio() {
        shadowOf(context.getPackageManager())
                .setSystemFeature(PackageManager.FEATURE_TELEPHONY, true);
    }
}
