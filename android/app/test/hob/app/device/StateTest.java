package hob.app.device;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.app.ActivityManager;
import android.app.AppOpsManager;
import android.content.Intent;
import android.hardware.Sensor;
import android.hardware.SensorManager;
import android.location.Location;
import android.location.LocationManager;
import android.media.AudioManager;
import android.net.ConnectivityManager;
import android.net.NetworkCapabilities;
import android.os.BatteryManager;
import android.os.Build;
import android.os.Process;
import android.os.SystemClock;
import android.provider.AlarmClock;
import android.provider.Settings;
import hob.app.Command;
import java.time.Duration;
import java.util.List;
import org.json.JSONArray;
import org.json.JSONObject;
import org.junit.Test;
import org.robolectric.Robolectric;
import org.robolectric.shadows.SensorEventBuilder;
import org.robolectric.shadows.ShadowNetworkCapabilities;
import org.robolectric.shadows.ShadowSensor;
import org.robolectric.shadows.ShadowSensorManager;
import org.robolectric.shadows.ShadowSettings;
import org.robolectric.shadows.ShadowStatFs;
import org.robolectric.shadows.ShadowSystemClock;

public final class StateTest extends DeviceCase {
    @Test
    public void thePhoneTellsOfItself() throws Exception {
        ConnectivityManager networks = context.getSystemService(ConnectivityManager.class);
        NetworkCapabilities wifi = ShadowNetworkCapabilities.newInstance();
        ActivityManager.MemoryInfo memory = new ActivityManager.MemoryInfo();

        context.sendStickyBroadcast(new Intent(Intent.ACTION_BATTERY_CHANGED)
                .putExtra("level", 84).putExtra("scale", 200).putExtra("plugged", 2)
                .putExtra("status", BatteryManager.BATTERY_STATUS_FULL));
        shadowOf(wifi).addTransportType(NetworkCapabilities.TRANSPORT_WIFI);
        shadowOf(networks).setNetworkCapabilities(networks.getActiveNetwork(), wifi);
        memory.totalMem = 8L << 30;
        shadowOf(context.getSystemService(ActivityManager.class)).setMemoryInfo(memory);
        ShadowStatFs.registerStats(context.getFilesDir(), 1 << 25, 1 << 23, 1 << 23);
        start();

        assertMembers(call("get_battery"), "percent", 42, "charging", true, "plugged", true);
        assertMembers(call("device_facts"), "sdk", Build.VERSION.SDK_INT, "model", Build.MODEL,
                "ram_total_mb", 8192, "storage_total_gb", 128, "storage_avail_gb", 32);
        assertMembers(call("get_device_status"), "type", "wifi", "online", false);
        shadowOf(wifi).addCapability(NetworkCapabilities.NET_CAPABILITY_VALIDATED);
        assertMembers(call("get_device_status"), "type", "wifi", "online", true);
        shadowOf(networks).setDefaultNetworkActive(false);
        assertMembers(call("get_device_status"), "type", "none", "network", "unavailable");
    }

    @Test
    public void volumeAndBrightnessChange() throws Exception {
        AudioManager audio = context.getSystemService(AudioManager.class);
        int max = audio.getStreamMaxVolume(AudioManager.STREAM_MUSIC);

        Settings.System.putInt(context.getContentResolver(), "screen_brightness", 90);
        Settings.System.putInt(context.getContentResolver(), "screen_brightness_mode", 1);
        allowWritingSettings(AppOpsManager.MODE_ERRORED);
        start();
        assertMembers(call("set_volume", "level", 99), "volume", max, "muted", false);
        assertMembers(call("set_volume", "mute", true), "volume", 0, "muted", true);
        assertEquals(0, audio.getStreamVolume(AudioManager.STREAM_MUSIC));

        assertHas(refusal("set_brightness", "brightness", 200), "Modify system settings");
        assertMembers(call("set_brightness"), "brightness", 90);
        allowWritingSettings(AppOpsManager.MODE_ALLOWED);
        assertMembers(call("set_brightness", "brightness", 999), "brightness", 255);
        assertEquals(0,
                Settings.System.getInt(context.getContentResolver(), "screen_brightness_mode"));
    }

    @Test
    public void anAlarmGoesToTheClockAppIfAndroidWouldLetIt() throws Exception {
        start();
        assertMembers(call("set_alarm", "hour", 6, "minute", 5, "message", "起床"),
                "alarm_set", "06:05");

        Intent alarm = nextActivity();
        assertEquals(AlarmClock.ACTION_SET_ALARM, alarm.getAction());
        assertEquals(6, alarm.getIntExtra(AlarmClock.EXTRA_HOUR, -1));
        assertEquals(5, alarm.getIntExtra(AlarmClock.EXTRA_MINUTES, -1));
        assertEquals("起床", alarm.getStringExtra(AlarmClock.EXTRA_MESSAGE));
        assertTrue(alarm.getBooleanExtra(AlarmClock.EXTRA_SKIP_UI, false));

        shadowOf(context).checkActivities(true);
        assertHas(refusal("set_alarm", "hour", 6, "minute", 5), "No app on this phone");

        ActivityManager.RunningAppProcessInfo behind = new ActivityManager.RunningAppProcessInfo();
        behind.pid = Process.myPid();
        behind.importance = ActivityManager.RunningAppProcessInfo.IMPORTANCE_FOREGROUND_SERVICE;
        shadowOf(context.getSystemService(ActivityManager.class)).setProcesses(List.of(behind));
        ShadowSettings.setCanDrawOverlays(false);
        assertHas(refusal("set_alarm", "hour", 6, "minute", 5), "from the background");
    }

    @Test
    public void sensorsAreReadOnceAndLetGo() throws Exception {
        start();
        assertHas(refusal("get_step_count"), "permission denied: steps");
        grant("ACTIVITY_RECOGNITION");
        assertHas(refusal("get_step_count"), "no such sensor");
        assertMembers(sense("get_step_count", Sensor.TYPE_STEP_COUNTER, 4321),
                "steps_since_boot", 4321);
        assertHas(refusal("get_step_count", "timeout_ms", 1), "no reading");
        assertMembers(sense("read_sensors", Sensor.TYPE_ACCELEROMETER, 0, 0.1f, 9.81f),
                "accel_mps2", "[0,0.1,9.81]", "light_lux", "This phone has no such sensor.");
        assertEquals(List.of(), sensors().getListeners());
    }

    @Test
    public void aFixIsFreshOrSaysThatItIsNot() throws Exception {
        LocationManager locations = context.getSystemService(LocationManager.class);

        shadowOf(locations).setLocationEnabled(false);
        start();
        assertHas(refusal("get_location"), "permission denied: location");
        grant("ACCESS_COARSE_LOCATION", "ACCESS_FINE_LOCATION");
        assertHas(refusal("get_location"), "turned off");
        shadowOf(locations).setLocationEnabled(true);
        shadowOf(locations).setProviderEnabled("gps", true);
        assertHas(refusal("get_location", "timeout_ms", 1), "Allow all the time");

        await("the search to end", () -> shadowOf(locations).getLocationRequests("gps").isEmpty());
        Command waiting = beginCall("get_location", "timeout_ms", 60000);
        await("a search", () -> !shadowOf(locations).getLocationRequests("gps").isEmpty());
        Location fix = new Location("gps");
        fix.setLatitude(-33.856784);
        fix.setLongitude(151.215297);
        fix.setAccuracy(12);
        fix.setTime(System.currentTimeMillis());
        fix.setElapsedRealtimeNanos(SystemClock.elapsedRealtimeNanos());
        shadowOf(locations).simulateLocation(fix);
        assertMembers(result(waiting), "lat", -33.856784, "lng", 151.215297, "note", null);

        ShadowSystemClock.advanceBy(Duration.ofMinutes(6));
        assertHas(call("get_location", "timeout_ms", 1).getString("note"), "last one known");
    }

    @Test
    public void aPermissionIsAskedForThroughAnActivity() throws Exception {
        JSONArray ids = new JSONArray().put("contacts");

        start();
        assertHas(call("get_permissions").getString("missing"), "\"contacts\"");
        assertTrue(call("request_permissions", "ids", ids).getBoolean("confirm_needed"));
        assertNull(shadowOf(context).getNextStartedActivity());

        assertMembers(askAndAnswer(ids, () -> { }), "result", "no_dialog", "mode", "settings");
        assertEquals("package:hob.app", nextActivity().getDataString());
        assertMembers(askAndAnswer(ids, () -> shadowOf(context.getPackageManager())
                .setShouldShowRequestPermissionRationale("android.permission.READ_CONTACTS", true)),
                "result", "denied");
        assertMembers(askAndAnswer(ids, () -> grant("READ_CONTACTS")), "result", "granted");
        assertFalse(call("get_permissions").getString("missing").contains("\"contacts\""));

        call("request_permissions", "ids", new JSONArray().put("notifications"), "confirm", true);
        assertEquals(Settings.ACTION_NOTIFICATION_LISTENER_SETTINGS, nextActivity().getAction());
    }

    private JSONObject askAndAnswer(JSONArray ids, Runnable person) throws Exception {
        Command asking = beginCall("request_permissions", "ids", ids, "confirm", true);
        PermissionActivity dialog =
                Robolectric.buildActivity(PermissionActivity.class, nextActivity()).setup().get();
        String[] asked = shadowOf(dialog).getLastRequestedPermission().requestedPermissions;

        assertEquals(List.of("android.permission.READ_CONTACTS"), List.of(asked));
        shadowOf(context).clearNextStartedActivities();
        person.run();
        dialog.onRequestPermissionsResult(0, asked,
                new int[] {context.checkSelfPermission(asked[0])});
        assertTrue(dialog.isFinishing());
        return result(asking);
    }

    private void allowWritingSettings(int mode) {
        shadowOf(context.getSystemService(AppOpsManager.class)).setMode(
                AppOpsManager.OPSTR_WRITE_SETTINGS, Process.myUid(), "hob.app", mode);
    }

    private ShadowSensorManager sensors() {
        return shadowOf(context.getSystemService(SensorManager.class));
    }

    private JSONObject sense(String tool, int type, float... values) throws Exception {
        Sensor sensor = ShadowSensor.newInstance(type);

        sensors().addSensor(sensor);
        Command reading = beginCall(tool, "timeout_ms", 10000);
        await("a listener", () -> !sensors().getListeners().isEmpty());
        sensors().sendSensorEventToListeners(
                SensorEventBuilder.newBuilder().setSensor(sensor).setValues(values).build());
        return result(reading);
    }
}
