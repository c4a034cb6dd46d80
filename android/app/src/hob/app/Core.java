package hob.app;

import android.app.Activity;
import android.content.Context;
import android.content.SharedPreferences;
import org.json.JSONObject;

/** The core, as the rest of the shell sees it. All of it may be called from any thread. */
public final class Core {
    /** For the log. */
    public static final String TAG = "Hob";

    private static final String HAS_QUIT = "has_quit";

    private static Keeper keeper;

    private Core() {
    }

    private static synchronized Keeper keeper(Context context) {
        if (keeper == null && context != null) {
            keeper = new Keeper(context.getApplicationContext());
        }
        return keeper;
    }

    /** Starts it, unless it is running. Once the person has quit, only an activity can. */
    public static void wake(Context context) {
        if (isWanted(context)) {
            Foreground.start(context);
            keeper(context).wake();
        }
    }

    /** The core is ending at the person's wish. No notification, alarm or boot brings it back. */
    public static void noteQuit(Context context) {
        life(context).edit().putBoolean(HAS_QUIT, true).apply();
    }

    private static boolean isWanted(Context context) {
        if (context instanceof Activity && life(context).contains(HAS_QUIT)) {
            life(context).edit().remove(HAS_QUIT).apply();
        }
        return !life(context).contains(HAS_QUIT);
    }

    private static SharedPreferences life(Context context) {
        return context.getSharedPreferences("life", Context.MODE_PRIVATE);
    }

    /** Whether it serves. */
    public static boolean isReady() {
        Keeper present = keeper(null);

        return present != null && present.isReady();
    }

    /** Why the last one ended, until another serves; otherwise null. */
    public static String trouble() {
        Keeper present = keeper(null);

        return present == null ? null : present.trouble();
    }

    /** Reports what has happened, without blocking. Dropped if no core is running. */
    public static void tell(String kind, JSONObject data) {
        Keeper present = keeper(null);

        if (present != null) {
            present.tell(event(kind, data));
        }
    }

    /** The same for what must not be lost: it wakes the core, and waits in a queue for it. */
    public static void deliver(Context context, String kind, JSONObject data) {
        if (isWanted(context)) {
            keeper(context).deliver(event(kind, data));
            wake(context);
        }
    }

    /** Ends it, and forgets the parts and the queue. Main thread only. */
    static void end() {
        Keeper ending;

        synchronized (Core.class) {
            ending = keeper;
            keeper = null;
        }
        if (ending != null) {
            ending.close();
        }
    }

    private static String event(String kind, JSONObject data) {
        return Json.of("type", "event", "kind", kind, "data", data).toString();
    }
}
