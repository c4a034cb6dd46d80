package samples;

import android.accessibilityservice.AccessibilityService;
import android.app.Activity;
import android.app.AlarmManager;
import android.os.Build;
import android.os.SystemProperties;
import hob.app.Since;

/** The check must find each fault that a comment names, and no other. */
abstract class Samples extends AccessibilityService {
    Object hidden() throws ClassNotFoundException {
        SystemProperties.get("ro.build.id"); // get is hidden
        getUserId(); // getUserId is hidden
        return Class.forName("x"); // forName could reach what is hidden
    }

    void unguarded(AlarmManager alarms, Activity activity) {
        alarms.canScheduleExactAlarms(); // canScheduleExactAlarms needs API 31
        getInputMethod(); // getInputMethod needs API 33
        activity.getDeviceId(); // getDeviceId needs API 34
        marked(); // marked needs API 33
    }

    void badlyGuarded(boolean other) {
        if (Build.VERSION.SDK_INT >= 31) {
            getInputMethod(); // getInputMethod needs API 33
        }
        if (Build.VERSION.SDK_INT < 33) {
            getInputMethod(); // getInputMethod needs API 33
        }
        if (Build.VERSION.SDK_INT >= 33 || other) {
            getInputMethod(); // getInputMethod needs API 33
        }
    }

    Runnable guarded() {
        getWindows();
        if (Build.VERSION.SDK_INT <= Build.VERSION_CODES.S_V2) {
            return null;
        }
        return new Runnable() {
            @Override
            public void run() {
                marked();
            }
        };
    }

    Runnable lambda() {
        return this::getWindows; // a lambda, which dx does not turn into a class
    }

    @Since(33)
    private void marked() {
        getInputMethod();
    }
}
