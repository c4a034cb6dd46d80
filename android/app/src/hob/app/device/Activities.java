package hob.app.device;

import android.accessibilityservice.AccessibilityServiceInfo;
import android.app.ActivityManager;
import android.app.ActivityManager.RunningAppProcessInfo;
import android.content.ActivityNotFoundException;
import android.content.Context;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.content.pm.ResolveInfo;
import android.net.Uri;
import android.provider.Settings;
import android.view.accessibility.AccessibilityManager;
import hob.app.Refusal;
import java.util.Iterator;
import org.json.JSONException;
import org.json.JSONObject;

/** Starts other apps' screens, and our own, from a service. */
public final class Activities {
    private Activities() {
    }

    /** Hob's own page of a screen of the settings. */
    public static Intent aboutHob(Context context, String action) {
        return new Intent(action, Uri.fromParts("package", context.getPackageName(), null));
    }

    public static Intent appInfo(Context context) {
        return aboutHob(context, Settings.ACTION_APPLICATION_DETAILS_SETTINGS);
    }

    /** For when Hob is in sight. Returns whether some app has taken it. */
    public static boolean offer(Context context, Intent intent) {
        try {
            context.startActivity(intent.addFlags(Intent.FLAG_ACTIVITY_NEW_TASK));
            return true;
        } catch (ActivityNotFoundException | SecurityException absent) {
            return false;
        }
    }

    /** The launcher's apps: each package's label. */
    static JSONObject list(Context context) throws JSONException {
        PackageManager packages = context.getPackageManager();
        Intent icons = new Intent(Intent.ACTION_MAIN).addCategory(Intent.CATEGORY_LAUNCHER);
        JSONObject labels = new JSONObject();

        for (ResolveInfo icon : packages.queryIntentActivities(icons, 0)) {
            if (!labels.has(icon.activityInfo.packageName)) {
                labels.put(icon.activityInfo.packageName, icon.loadLabel(packages).toString());
            }
        }
        return labels;
    }

    static void start(Context context, JSONObject wish) throws Refusal, JSONException {
        Intent intent = wish.has("launch")
                ? context.getPackageManager().getLaunchIntentForPackage(wish.getString("launch"))
                : read(context, wish);

        if (intent == null) {
            throw Refusal.missing("That app has no screen to open.");
        }
        start(context, intent);
    }

    static void start(Context context, Intent intent) throws Refusal {
        if (!mayStart(context)) {
            throw new Refusal("Android lets Hob open nothing from the background until it may "
                    + "display over other apps. The person can allow that in Hob's self-check.");
        }
        try {
            context.startActivity(intent.addFlags(
                    Intent.FLAG_ACTIVITY_NEW_TASK | Intent.FLAG_ACTIVITY_NO_USER_ACTION));
        } catch (ActivityNotFoundException none) {
            throw Refusal.missing("No app on this phone can open that.");
        }
    }

    /** Android drops any other start in silence. */
    private static boolean mayStart(Context context) {
        RunningAppProcessInfo process = new RunningAppProcessInfo();

        for (AccessibilityServiceInfo service : context.getSystemService(AccessibilityManager.class)
                .getEnabledAccessibilityServiceList(AccessibilityServiceInfo.FEEDBACK_ALL_MASK)) {
            if (String.valueOf(service.getId()).startsWith(context.getPackageName() + "/")) {
                return true;
            }
        }
        ActivityManager.getMyMemoryState(process);
        return Settings.canDrawOverlays(context)
                || process.importance <= RunningAppProcessInfo.IMPORTANCE_FOREGROUND;
    }

    private static Intent read(Context context, JSONObject wish) throws JSONException {
        String action = wish.getString("action");
        Intent intent =
                wish.optBoolean("about_hob") ? aboutHob(context, action) : new Intent(action);
        JSONObject extras = wish.has("extras") ? wish.getJSONObject("extras") : new JSONObject();

        if (wish.has("data")) {
            intent.setData(Uri.parse(wish.getString("data")));
        }
        if (wish.has("category")) {
            intent.addCategory(wish.getString("category"));
        }
        for (Iterator<String> keys = extras.keys(); keys.hasNext();) {
            String key = keys.next();
            Object value = extras.get(key);

            if (value instanceof Boolean) {
                intent.putExtra(key, extras.getBoolean(key));
            } else if (value instanceof Number) {
                intent.putExtra(key, extras.getInt(key));
            } else {
                intent.putExtra(key, extras.getString(key));
            }
        }
        return intent;
    }
}
