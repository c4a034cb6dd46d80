package hob.app.device;

import android.app.ActivityManager;
import android.content.ContentResolver;
import android.content.Context;
import android.content.Intent;
import android.content.IntentFilter;
import android.media.AudioManager;
import android.net.ConnectivityManager;
import android.net.NetworkCapabilities;
import android.os.BatteryManager;
import android.os.Build;
import android.os.StatFs;
import android.provider.Settings;
import hob.app.Json;
import hob.app.Refusal;
import org.json.JSONException;
import org.json.JSONObject;

/** The phone's power, network, size, sound and light. */
final class State {
    private State() {
    }

    static JSONObject battery(Context context) throws Refusal {
        Intent last =
                context.registerReceiver(null, new IntentFilter(Intent.ACTION_BATTERY_CHANGED));

        if (last == null || !last.getBooleanExtra(BatteryManager.EXTRA_PRESENT, true)) {
            throw Refusal.missing("This device has no battery.");
        }
        return Json.of("level", last.getIntExtra(BatteryManager.EXTRA_LEVEL, 0),
                "scale", last.getIntExtra(BatteryManager.EXTRA_SCALE, 0),
                "status", last.getIntExtra(BatteryManager.EXTRA_STATUS, 0),
                "plugged", last.getIntExtra(BatteryManager.EXTRA_PLUGGED, 0));
    }

    static JSONObject network(Context context) {
        ConnectivityManager networks = context.getSystemService(ConnectivityManager.class);
        NetworkCapabilities active = networks.getNetworkCapabilities(networks.getActiveNetwork());

        if (active == null) {
            return Json.of("connected", false);
        }
        return Json.of("connected", true,
                "validated", active.hasCapability(NetworkCapabilities.NET_CAPABILITY_VALIDATED),
                "wifi", active.hasTransport(NetworkCapabilities.TRANSPORT_WIFI),
                "cellular", active.hasTransport(NetworkCapabilities.TRANSPORT_CELLULAR),
                "ethernet", active.hasTransport(NetworkCapabilities.TRANSPORT_ETHERNET));
    }

    static JSONObject facts(Context context) {
        ActivityManager.MemoryInfo memory = new ActivityManager.MemoryInfo();
        StatFs storage = new StatFs(context.getFilesDir().getPath());

        context.getSystemService(ActivityManager.class).getMemoryInfo(memory);
        return Json.of("model", Build.MODEL, "brand", Build.BRAND,
                "release", Build.VERSION.RELEASE, "sdk", Build.VERSION.SDK_INT,
                "ram_total", memory.totalMem, "ram_available", memory.availMem,
                "storage_total", storage.getTotalBytes(),
                "storage_available", storage.getAvailableBytes());
    }

    static JSONObject volume(Context context, JSONObject change) throws JSONException {
        AudioManager audio = context.getSystemService(AudioManager.class);

        if (change.has("level")) {
            audio.setStreamVolume(AudioManager.STREAM_MUSIC, change.getInt("level"), 0);
        }
        return Json.of("level", audio.getStreamVolume(AudioManager.STREAM_MUSIC),
                "max", audio.getStreamMaxVolume(AudioManager.STREAM_MUSIC));
    }

    static JSONObject brightness(Context context, JSONObject change) throws Refusal, JSONException {
        ContentResolver settings = context.getContentResolver();

        if (change.has("level")) {
            Settings.System.putInt(settings, Settings.System.SCREEN_BRIGHTNESS_MODE,
                    Settings.System.SCREEN_BRIGHTNESS_MODE_MANUAL);
            Settings.System.putInt(settings, Settings.System.SCREEN_BRIGHTNESS,
                    change.getInt("level"));
        }
        try {
            return Json.of("level",
                    Settings.System.getInt(settings, Settings.System.SCREEN_BRIGHTNESS));
        } catch (Settings.SettingNotFoundException none) {
            throw Refusal.missing("This device has no setting for its brightness.");
        }
    }
}
