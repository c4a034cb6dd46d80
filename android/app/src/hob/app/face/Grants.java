package hob.app.face;

import android.app.NotificationManager;
import android.content.ActivityNotFoundException;
import android.content.Context;
import android.content.Intent;
import android.net.Uri;
import android.os.Build;
import android.os.PowerManager;
import android.provider.Settings;
import hob.app.Json;
import hob.app.R;
import hob.app.Refusal;
import hob.app.screen.ScreenService;
import org.json.JSONObject;

/** What the person has allowed in Android's settings, and the way to each of those screens. */
final class Grants {
    private Grants() {
    }

    static JSONObject describe(Context context) {
        String enabled = Settings.Secure.getString(context.getContentResolver(),
                Settings.Secure.ENABLED_ACCESSIBILITY_SERVICES);

        return Json.of(
                "service", ScreenService.connected() != null,
                "service_enabled", (":" + enabled).contains(":" + context.getPackageName() + "/"),
                "may_be_restricted", Build.VERSION.SDK_INT >= Build.VERSION_CODES.TIRAMISU,
                "overlay", Settings.canDrawOverlays(context),
                "notifications",
                context.getSystemService(NotificationManager.class).areNotificationsEnabled(),
                "battery", context.getSystemService(PowerManager.class)
                        .isIgnoringBatteryOptimizations(context.getPackageName()));
    }

    /** Hob's own page of that screen; failing that the screen; failing that, Hob's App info. */
    static void openSettings(Context context, String action) throws Refusal {
        Uri own = Uri.fromParts("package", context.getPackageName(), null);
        Intent[] ways = {
            new Intent(action, own),
            new Intent(action).putExtra(Settings.EXTRA_APP_PACKAGE, context.getPackageName()),
            new Intent(Settings.ACTION_APPLICATION_DETAILS_SETTINGS, own),
        };

        for (Intent way : ways) {
            if (start(context, way)) {
                return;
            }
        }
        throw Refusal.missing(context.getString(R.string.face_no_screen));
    }

    /** Returns whether some app has taken it. */
    static boolean start(Context context, Intent intent) {
        try {
            context.startActivity(intent.addFlags(Intent.FLAG_ACTIVITY_NEW_TASK));
            return true;
        } catch (ActivityNotFoundException | SecurityException absent) {
            return false;
        }
    }
}
