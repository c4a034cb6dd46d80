package hob.app.screen;

import android.Manifest;
import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.content.SharedPreferences;
import android.content.pm.PackageManager;
import android.provider.Settings;
import android.view.inputmethod.InputMethodInfo;
import android.view.inputmethod.InputMethodManager;
import java.util.List;
import org.json.JSONException;
import org.json.JSONObject;

/**
 * Two programs of other makers that help on some phones: ADBKeyboard, and MIUI's companion to
 * TalkBack. To switch either takes a permission that only adb can grant.
 */
final class Allies {
    private static final String SPARE = "com.android.adbkeyboard";
    private static final ComponentName TREE_HELPER = new ComponentName("com.miui.accessibility",
            "com.miui.accessibility.enhance.tb.MiuiEnhanceTBService");
    private static final String OWED = "keyboard";

    private final Context context;

    Allies(Context context) {
        this.context = context;
    }

    boolean mayWriteSettings() {
        return context.checkSelfPermission(Manifest.permission.WRITE_SECURE_SETTINGS)
                == PackageManager.PERMISSION_GRANTED;
    }

    private boolean write(String setting, String value) {
        return Settings.Secure.putString(context.getContentResolver(), setting, value);
    }

    @SuppressWarnings("deprecation") // Its successor needs API 33.
    String treeHelper() {
        try {
            context.getPackageManager().getServiceInfo(TREE_HELPER, 0);
            return ScreenService.isEnabled(context, TREE_HELPER) ? "on" : "off";
        } catch (PackageManager.NameNotFoundException absent) {
            return "none";
        }
    }

    /** It only ever adds to the list, which holds at least Hob's own service. */
    boolean enableTreeHelper() {
        return write(Settings.Secure.ENABLED_ACCESSIBILITY_SERVICES,
                ScreenService.enabledServices(context) + ":" + TREE_HELPER.flattenToString());
    }

    private static String spareAmong(List<InputMethodInfo> keyboards) {
        for (InputMethodInfo keyboard : keyboards) {
            if (keyboard.getPackageName().equals(SPARE)) {
                return keyboard.getId();
            }
        }
        return null;
    }

    private InputMethodManager keyboards() {
        return context.getSystemService(InputMethodManager.class);
    }

    private String currentKeyboard() {
        return Settings.Secure.getString(context.getContentResolver(),
                Settings.Secure.DEFAULT_INPUT_METHOD);
    }

    private boolean isSpareCurrent() {
        return String.valueOf(currentKeyboard()).startsWith(SPARE + "/");
    }

    String spare() {
        return isSpareCurrent() ? "current"
                : spareAmong(keyboards().getEnabledInputMethodList()) != null ? "enabled"
                : spareAmong(keyboards().getInputMethodList()) != null ? "installed" : "none";
    }

    /** ADBKeyboard has no keys, so the person must get theirs back even after a crash. */
    private SharedPreferences debts() {
        return context.getSharedPreferences("screen", Context.MODE_PRIVATE);
    }

    synchronized boolean borrowSpare() {
        String spare = spareAmong(keyboards().getEnabledInputMethodList());

        return isSpareCurrent() || spare != null
                && debts().edit().putString(OWED, currentKeyboard()).commit()
                && write(Settings.Secure.DEFAULT_INPUT_METHOD, spare);
    }

    synchronized void returnSpare() {
        String owed = debts().getString(OWED, null);

        if (owed == null) {
            return;
        }
        if (isSpareCurrent() && mayWriteSettings()) {
            write(Settings.Secure.DEFAULT_INPUT_METHOD, owed);
        }
        debts().edit().remove(OWED).apply();
    }

    void tellSpare(JSONObject params) throws JSONException {
        Intent intent = new Intent(params.getString("action")).setPackage(SPARE)
                .addFlags(Intent.FLAG_RECEIVER_FOREGROUND);

        if (params.has("extra")) {
            intent.putExtra(params.getString("extra"), params.getString("value"));
        }
        context.sendBroadcast(intent);
    }
}
