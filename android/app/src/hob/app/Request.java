package hob.app;

import android.os.CancellationSignal;
import android.os.OperationCanceledException;
import android.util.Log;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.json.JSONException;
import org.json.JSONObject;

/** One request of the core, from its frame to its response. */
final class Request {
    private final CancellationSignal signal = new CancellationSignal();
    private final Future<Void> task;

    /** It is in `open`, under its id, until it is answered or cancelled. */
    Request(final Line line, final Part part, final JSONObject frame,
            final Map<String, Request> open, Executor threads) {
        final String id = frame.optString("id");
        FutureTask<Void> work = new FutureTask<>(new Runnable() {
            @Override
            public void run() {
                String response = respond(part, id, frame).toString();

                if (open.remove(id) != null && !line.send(response)) {
                    line.send(failure(id, "Android's answer is over 32 MB.").toString());
                }
            }
        }, null);

        task = work;
        open.put(id, this);
        threads.execute(work);
    }

    void cancel() {
        try {
            signal.cancel();
        } catch (RuntimeException failure) {
            Log.e(Core.TAG, "A cancellation failed.", failure);
        }
        task.cancel(true);
    }

    private static JSONObject failure(String id, String sentence) {
        return Json.of("type", "response", "id", id, "error", sentence);
    }

    private JSONObject respond(Part part, String id, JSONObject frame) {
        String method = frame.optString("method");
        JSONObject params = frame.optJSONObject("params");

        try {
            Object result = part.serve(method, params == null ? Json.of() : params, signal);

            return Json.of("type", "response", "id", id, "result", result);
        } catch (Refusal refusal) {
            return failure(id, refusal.getMessage());
        } catch (SecurityException forbidden) {
            return failure(id, Refusal.denied(forbidden.getMessage()).getMessage());
        } catch (InterruptedException | OperationCanceledException cancelled) {
            return failure(id, "Cancelled.");
        } catch (JSONException | RuntimeException | LinkageError | OutOfMemoryError failure) {
            Log.e(Core.TAG, method + " failed.", failure);
            return failure(id, method + " failed in Android: " + failure);
        }
    }
}
