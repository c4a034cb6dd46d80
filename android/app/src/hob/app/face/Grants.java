package hob.app.face;

import android.Manifest;
import android.content.Context;
import android.content.Intent;
import android.os.Build;
import android.provider.Settings;
import hob.app.Json;
import hob.app.Power;
import hob.app.R;
import hob.app.Refusal;
import hob.app.device.Activities;
import hob.app.device.Permissions;
import hob.app.screen.ScreenService;
import org.json.JSONObject;

/** What the person has allowed in Android's settings, and the way to each of those screens. */
final class Grants {
    private Grants() {
    }

    static JSONObject describe(Context context) {
        return Json.of(
                "service", ScreenService.connected() != null,
                "service_enabled", ScreenService.isEnabled(context),
                "may_be_restricted", Build.VERSION.SDK_INT >= Build.VERSION_CODES.TIRAMISU,
                "overlay", Settings.canDrawOverlays(context),
                "notifications", Permissions.has(context, Manifest.permission.POST_NOTIFICATIONS),
                "battery", Power.isExempt(context));
    }

    /** Hob's own page of that screen; failing that the screen; failing that, Hob's App info. */
    static void openSettings(Context context, String action) throws Refusal {
        Intent[] ways = {
            Activities.aboutHob(context, action),
            new Intent(action).putExtra(Settings.EXTRA_APP_PACKAGE, context.getPackageName()),
            Activities.appInfo(context),
        };

        for (Intent way : ways) {
            if (Activities.offer(context, way)) {
                return;
            }
        }
        throw Refusal.missing(context.getString(R.string.face_no_screen));
    }
}
