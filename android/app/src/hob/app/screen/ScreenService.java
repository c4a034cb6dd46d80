package hob.app.screen;

import android.accessibilityservice.AccessibilityService;
import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.provider.Settings;
import android.util.LruCache;
import android.view.accessibility.AccessibilityEvent;
import hob.app.Core;
import hob.framework.Events;

/** Android binds it while the person has it switched on, and may do so anew at any time. */
public final class ScreenService extends AccessibilityService {
    static final Changes CHANGES = new Changes();

    private static final int KEPT_WINDOWS = 64;
    private static volatile ScreenService connected;
    private static int connections;

    /** Whose each window is, since to ask its app means waiting for one that hangs. */
    final LruCache<Integer, String> packages = new LruCache<>(KEPT_WINDOWS);
    /** The same by hearsay, for a window that gives no root. */
    final LruCache<Integer, String> announced = new LruCache<>(KEPT_WINDOWS);

    private int connection;

    /** Null while it is off. From any thread. */
    public static ScreenService connected() {
        return connected;
    }

    /** Whether it is switched on in Android's settings, whether or not Android runs it. */
    public static boolean isEnabled(Context context) {
        return isEnabled(context, new ComponentName(context, ScreenService.class));
    }

    static boolean isEnabled(Context context, ComponentName service) {
        for (String name : enabledServices(context).split(":")) {
            if (service.equals(ComponentName.unflattenFromString(name))) {
                return true;
            }
        }
        return false;
    }

    static String enabledServices(Context context) {
        String list = Settings.Secure.getString(context.getContentResolver(),
                Settings.Secure.ENABLED_ACCESSIBILITY_SERVICES);

        return list == null ? "" : list;
    }

    private static void become(ScreenService service) {
        connected = service;
        CHANGES.windowsChanged();
    }

    /** Counts the times that Android has bound a service, from 1. */
    int connection() {
        return connection;
    }

    @Override
    protected void onServiceConnected() {
        connection = ++connections;
        become(this);
        Core.wake(this);
    }

    private void leave() {
        if (connected == this) {
            become(null);
        }
    }

    @Override
    public boolean onUnbind(Intent intent) {
        leave();
        return false;
    }

    @Override
    public void onDestroy() {
        leave();
        super.onDestroy();
    }

    @Override
    public void onAccessibilityEvent(AccessibilityEvent event) {
        String from = String.valueOf(event.getPackageName());
        boolean opens = event.getEventType() == AccessibilityEvent.TYPE_WINDOW_STATE_CHANGED;

        if (opens && event.getPackageName() != null) {
            announced.put(event.getWindowId(), from);
        }
        if (opens || event.getEventType() == AccessibilityEvent.TYPE_WINDOWS_CHANGED) {
            CHANGES.windowsChanged();
        }
        // Hob's own card keeps changing while it works.
        if (Events.isChange(event) && !from.equals(getPackageName())) {
            CHANGES.screenChanged();
        }
    }

    @Override
    public void onInterrupt() {
    }
}
