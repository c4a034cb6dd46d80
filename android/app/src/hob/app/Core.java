package hob.app;

import android.content.Context;
import org.json.JSONObject;

/** The core, as the rest of the shell sees it. */
public final class Core {
    private Core() {
    }

    /** Starts it, unless it is running. From any thread. */
    public static void wake(Context context) {
    }

    /** Reports what has happened, without blocking. Dropped if no core is running. */
    public static void tell(String kind, JSONObject data) {
    }

    /** The same for what must not be lost: it wakes the core, and waits in a queue for it. */
    public static void deliver(Context context, String kind, JSONObject data) {
    }
}
