package hob.app;

import android.util.Log;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.json.JSONException;
import org.json.JSONObject;

/** Takes the core's requests and events to the parts. No part's failure ends the app. */
final class Switchboard {
    private static final Part NOBODY = new Part() { };

    private final Map<String, Request> open = new ConcurrentHashMap<>();
    private final Executor threads = Executors.newCachedThreadPool();
    private final Executor main;
    private final Map<String, Part> parts;

    Switchboard(Executor main, Map<String, Part> parts) {
        this.main = main;
        this.parts = parts;
    }

    void take(Line line, JSONObject frame) throws JSONException {
        if (frame.has("method")) {
            new Request(line, find(frame.getString("method")), frame, open, threads);
        } else if (frame.getString("kind").equals("cancel")) {
            cancel(frame.getJSONObject("data").getString("id"));
        } else {
            pass(frame.getString("kind"), frame.getJSONObject("data"));
        }
    }

    void cancelAll() {
        for (String id : open.keySet()) {
            cancel(id);
        }
    }

    /** On the main thread. */
    void announce(boolean started) {
        Set<Part> distinct = new LinkedHashSet<>(parts.values());

        for (Part part : distinct) {
            try {
                if (started) {
                    part.coreStarted();
                } else {
                    part.coreEnded();
                }
            } catch (RuntimeException failure) {
                Log.e(Core.TAG, part + " failed.", failure);
            }
        }
    }

    private Part find(String name) {
        return parts.getOrDefault(name.split("\\.")[0], NOBODY);
    }

    private void cancel(String id) {
        Request request = open.remove(id);

        if (request != null) {
            request.cancel();
        }
    }

    private void pass(final String kind, final JSONObject data) {
        main.execute(new Runnable() {
            @Override
            public void run() {
                try {
                    find(kind).hear(kind, data);
                } catch (JSONException | RuntimeException failure) {
                    Log.e(Core.TAG, kind + " failed.", failure);
                }
            }
        });
    }
}
