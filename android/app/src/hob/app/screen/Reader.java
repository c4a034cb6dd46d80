package hob.app.screen;

import android.app.Notification;
import android.app.NotificationManager;
import android.content.Context;
import android.hardware.display.DisplayManager;
import android.os.Build;
import android.service.notification.StatusBarNotification;
import android.util.DisplayMetrics;
import android.view.ViewConfiguration;
import hob.app.Json;
import hob.app.Power;
import hob.framework.Windows;
import hob.screen.Box;
import hob.screen.Display;
import hob.screen.Element;
import hob.screen.TreeReader;
import hob.screen.Window;
import java.util.Collections;
import java.util.List;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** The display, its windows and their trees. */
final class Reader {
    private final Context context;
    private final TreeReader front = new TreeReader(ScreenService.CHANGES.clock);

    Reader(Context context) {
        this.context = context;
    }

    /** A service's own metrics leave out the bars, and may be those from before a turn. */
    @SuppressWarnings("deprecation")
    private Display display() {
        android.view.Display main = context.getSystemService(DisplayManager.class)
                .getDisplay(android.view.Display.DEFAULT_DISPLAY);
        DisplayMetrics metrics = new DisplayMetrics();
        Display display = new Display();

        main.getRealMetrics(metrics);
        display.width = metrics.widthPixels;
        display.height = metrics.heightPixels;
        display.rotation = main.getRotation();
        display.awake = Power.isLit(context);
        display.locked = Power.isLocked(context);
        return display;
    }

    JSONObject describeDisplay() {
        ScreenService service = ScreenService.connected();
        Display display = display();

        return Json.of("width", display.width, "height", display.height,
                "rotation", display.rotation, "awake", display.awake, "locked", display.locked,
                "long_press_ms", ViewConfiguration.getLongPressTimeout(),
                "connection", service == null ? 0 : service.connection(),
                "enabled", service != null || ScreenService.isEnabled(context));
    }

    /** The cache of nodes is stale wherever an app omits an event. */
    private static void forgetNodes(ScreenService service) {
        if (Build.VERSION.SDK_INT >= 33) {
            service.clearCache();
        } else {
            service.setServiceInfo(service.getServiceInfo());
        }
    }

    private static List<Window> windowsOf(ScreenService service) {
        List<Window> windows = Windows.of(service.getWindows());

        return windows.isEmpty() ? Windows.around(service.getRootInActiveWindow()) : windows;
    }

    private static String packageOf(ScreenService service, Window window) {
        Element root = service.packages.get(window.id) == null ? window.root() : null;

        if (root != null && root.facts().packageName != null) {
            service.packages.put(window.id, root.facts().packageName.toString());
        }
        String known = service.packages.get(window.id);
        return known != null ? known : service.announced.get(window.id);
    }

    private static boolean isVisible(Window window) {
        Element root = window.root();

        return root != null && root.refresh() && root.facts().visible;
    }

    private JSONObject withOwnNames(JSONObject reply) throws JSONException {
        return reply.put("pkg", context.getPackageName()).put("label",
                context.getApplicationInfo().loadLabel(context.getPackageManager()).toString());
    }

    JSONObject windows(ScreenService service, boolean ifVisible) throws JSONException {
        List<Window> windows = windowsOf(service);
        Window first = TreeReader.frontOf(windows);
        JSONArray list = new JSONArray();

        for (Window window : windows) {
            Box box = window.bounds;

            list.put(Json.of("id", window.id,
                    "pkg", window.keyboard ? null : packageOf(service, window),
                    "title", window.title == null ? null : window.title.toString(),
                    "bounds", new JSONArray(new int[] {box.left, box.top, box.right, box.bottom}),
                    "application", window.application, "keyboard", window.keyboard,
                    "front", window == first,
                    "visible", ifVisible && window == first && isVisible(window)));
        }
        return withOwnNames(Json.of("windows", list));
    }

    private JSONArray ownNotifications() {
        JSONArray titles = new JSONArray();

        for (StatusBarNotification posted
                : context.getSystemService(NotificationManager.class).getActiveNotifications()) {
            CharSequence title =
                    posted.getNotification().extras.getCharSequence(Notification.EXTRA_TITLE);

            if (title != null) {
                titles.put(title.toString());
            }
        }
        return titles;
    }

    /** By a reader of its own, so that the keys of the window in front stay known. */
    private String readAside(ScreenService service, int id) throws InterruptedException {
        List<Window> only = Collections.emptyList();

        for (Window window : windowsOf(service)) {
            if (window.id == id) {
                window.active = true;
                only = Collections.singletonList(window);
            }
        }
        return new TreeReader(ScreenService.CHANGES.clock).readScreen(display(), only);
    }

    JSONObject tree(ScreenService service, JSONObject params)
            throws JSONException, InterruptedException {
        forgetNodes(service);

        String xml = params.has("key") ? front.readWhole(display(), params.getString("key"))
                : params.has("window") ? readAside(service, params.getInt("window"))
                : front.readScreen(display(), windowsOf(service));
        return withOwnNames(Json.of("xml", xml, "notifications", ownNotifications()));
    }

    /** An element of the last reading of the window in front, as it is now; null if it has gone. */
    Element find(String key) {
        return front.find(key);
    }
}
