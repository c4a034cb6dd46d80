package hob.app.device;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.app.AlarmManager;
import android.content.Intent;
import hob.app.Waker;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.json.JSONObject;
import org.junit.Before;
import org.junit.Test;
import org.robolectric.annotation.Config;
import org.robolectric.shadows.ShadowAlarmManager;
import org.robolectric.shadows.ShadowAlarmManager.ScheduledAlarm;
import org.robolectric.shadows.ShadowPowerManager;

public final class AlarmTest extends DeviceCase {
    private final Instant tomorrow =
            Instant.now().plus(1, ChronoUnit.DAYS).truncatedTo(ChronoUnit.MINUTES);
    private AlarmManager alarms;

    @Before
    public void allowExactAlarms() {
        alarms = context.getSystemService(AlarmManager.class);
        ShadowAlarmManager.setCanScheduleExactAlarms(true);
    }

    @Test
    public void theAlarmFollowsTheFirstTodoAndIsSetAgainAfterABoot() throws Exception {
        Instant later = tomorrow.plusSeconds(3600);

        start();
        JSONObject last = call("todo", "what", "Later", "at", later);
        JSONObject first = call("todo", "what", "Sooner", "at", tomorrow);
        ScheduledAlarm alarm = alarmAt(tomorrow);
        assertMembers(first, "scheduled", "exact");
        assertEquals(AlarmManager.RTC_WAKEUP, alarm.getType());
        assertEquals(ShadowAlarmManager.WINDOW_EXACT, alarm.getWindowLengthMs());
        assertTrue(alarm.isAllowWhileIdle());

        call("todos", "action", "drop", "id", first.get("id"));
        alarmAt(later);
        endApp();
        alarms.cancel(alarm.operation);
        new Waker().onReceive(context, new Intent(Intent.ACTION_BOOT_COMPLETED));
        alarmAt(later);

        call("todos", "action", "drop", "id", last.get("id"));
        await("no alarm", () -> next() == null);
    }

    @Test
    public void theAlarmStartsAnEndedCoreWhichKeepsThePromise() throws Exception {
        start();
        call("todo", "what", "Water the quince", "at", "in 15 seconds");
        ScheduledAlarm alarm = await("the alarm", this::next);
        endApp();
        await("the time", () -> System.currentTimeMillis() >= alarm.getTriggerAtMs());
        assertEquals(0, model.requests.size());

        ShadowPowerManager.clearWakeLocks();
        assertNull(ShadowPowerManager.getLatestWakeLock());
        alarm.operation.send();
        await("a wake lock", ShadowPowerManager::getLatestWakeLock);
        await("the todo's turn", () -> model.requests.toString().contains("Water the quince"));
    }

    @Test
    @Config(sdk = 34)
    public void withoutTheGrantItSaysThatItMayBeLate() throws Exception {
        ShadowAlarmManager.setCanScheduleExactAlarms(false);
        start();

        JSONObject todo = call("todo", "what", "Tea", "at", tomorrow);
        assertMembers(todo, "scheduled", "inexact");
        assertHas(todo.getString("note"), "an hour late");
        assertEquals(ShadowAlarmManager.WINDOW_HEURISTIC, alarmAt(tomorrow).getWindowLengthMs());

        ShadowAlarmManager.setCanScheduleExactAlarms(true);
        context.sendBroadcast(
                new Intent(AlarmManager.ACTION_SCHEDULE_EXACT_ALARM_PERMISSION_STATE_CHANGED));
        await("an exact one", () -> next().getWindowLengthMs() == ShadowAlarmManager.WINDOW_EXACT);
    }

    private ScheduledAlarm next() {
        return shadowOf(alarms).getScheduledAlarms().stream()
                .filter(alarm -> alarm.operation != null && "hob.app.DUE.todo"
                        .equals(shadowOf(alarm.operation).getSavedIntent().getAction()))
                .findAny().orElse(null);
    }

    private ScheduledAlarm alarmAt(Instant time) {
        await("that time", () -> next() != null && next().getTriggerAtMs() == time.toEpochMilli());
        return next();
    }
}
