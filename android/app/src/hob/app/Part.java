package hob.app;

import android.os.CancellationSignal;
import org.json.JSONException;
import org.json.JSONObject;

/** Serves the core's requests and events whose names begin with one word. {@link Parts} has all. */
public abstract class Part {
    /**
     * Each request has a thread of its own, and may block. The result is any JSON value, or null. A
     * SecurityException counts as {@link Refusal#denied}. A cancellation also interrupts it.
     */
    public Object serve(String method, JSONObject params, CancellationSignal cancel)
            throws Refusal, JSONException, InterruptedException {
        throw Refusal.missing("This app does not know " + method + ".");
    }

    /** Events come in order, on the main thread. */
    public void hear(String kind, JSONObject data) throws JSONException {
    }

    /** On the main thread: a core has started, which knows nothing of what was reported before. */
    public void coreStarted() {
    }

    /** On the main thread: the core has ended. Whatever it had turned on must end too. */
    public void coreEnded() {
    }
}
