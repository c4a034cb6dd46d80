package hob.app.screen;

import android.accessibilityservice.AccessibilityService;
import android.content.Intent;
import android.view.accessibility.AccessibilityEvent;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Android binds it while the person has it switched on, and may do so anew at any time. */
public final class ScreenService extends AccessibilityService {
    private static final List<Runnable> WATCHERS = new CopyOnWriteArrayList<>();
    private static volatile ScreenService connected;

    /** Null while it is off. From any thread. */
    public static ScreenService connected() {
        return connected;
    }

    /** The watcher runs on the main thread whenever {@link #connected} has changed. */
    public static void watch(Runnable watcher) {
        WATCHERS.add(watcher);
    }

    public static void unwatch(Runnable watcher) {
        WATCHERS.remove(watcher);
    }

    private static void become(ScreenService service) {
        connected = service;
        for (Runnable watcher : WATCHERS) {
            watcher.run();
        }
    }

    @Override
    protected void onServiceConnected() {
        become(this);
    }

    @Override
    public boolean onUnbind(Intent intent) {
        if (connected == this) {
            become(null);
        }
        return false;
    }

    @Override
    public void onAccessibilityEvent(AccessibilityEvent event) {
    }

    @Override
    public void onInterrupt() {
    }
}
