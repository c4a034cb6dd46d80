package hob.app.screen;

import android.content.Context;
import android.os.CancellationSignal;
import android.os.PowerManager;
import hob.app.Json;
import hob.app.Part;
import hob.app.Refusal;
import org.json.JSONException;
import org.json.JSONObject;

/** What each request does. Which to make, and what to try next, is the core's to decide. */
public final class ScreenPart extends Part {
    private static final int WAKING_MS = 1000;

    private final Context context;
    private final Changes changes = ScreenService.CHANGES;
    private final Reader reader;
    private final Allies allies;
    private final Pictures pictures = new Pictures();

    public ScreenPart(Context context) {
        this.context = context;
        this.reader = new Reader(context);
        this.allies = new Allies(context);
    }

    private static ScreenService service() throws Refusal {
        ScreenService service = ScreenService.connected();

        if (service == null) {
            throw Refusal.missing("Hob's accessibility service is off.");
        }
        return service;
    }

    @Override
    public Object serve(String method, JSONObject params, CancellationSignal cancel)
            throws Refusal, JSONException, InterruptedException {
        switch (method) {
            case "screen.display":
                return reader.describeDisplay();
            case "screen.status":
                return status();
            case "screen.change":
                return changes.awaitWindows(params.getLong("after"));
            case "screen.windows":
                return reader.windows(service(), params.optBoolean("visible"));
            case "screen.wake":
                wake();
                return null;
            case "screen.enable_tree_helper":
                return allies.enableTreeHelper();
            case "screen.borrow_spare":
                return allies.borrowSpare();
            case "screen.return_spare":
                allies.returnSpare();
                return null;
            case "screen.global":
                // It waits for no turn, being the way out of an app that hangs.
                changes.settler.expect();
                return service().performGlobalAction(params.getInt("action"));
            default:
                return serveInTurn(method, params, cancel);
        }
    }

    /** One that the core has given up on may still be waiting for an app. */
    private synchronized Object serveInTurn(String method, JSONObject params,
            CancellationSignal cancel) throws Refusal, JSONException, InterruptedException {
        ScreenService service = service();

        changes.clock.setStopped(false);
        cancel.setOnCancelListener(new CancellationSignal.OnCancelListener() {
            @Override
            public void onCancel() {
                changes.clock.setStopped(true);
            }
        });
        try {
            changes.clock.check();

            Object result = look(service, method, params, cancel);
            // Without its connection a service answers every call with nothing.
            if (service != service()) {
                throw Refusal.missing("Hob's accessibility service was started anew.");
            }
            return result;
        } finally {
            cancel.setOnCancelListener(null);
        }
    }

    private Object look(ScreenService service, String method, JSONObject params,
            CancellationSignal cancel) throws Refusal, JSONException, InterruptedException {
        switch (method) {
            case "screen.tree":
                return reader.tree(service, params);
            case "screen.field":
                return new Typist(service, reader).field(params.getString("key"));
            case "screen.picture":
                return pictures.take(service, params);
            case "screen.settle":
                return changes.settler.await(params.getInt("answer"), params.getInt("quiet"),
                        params.getInt("limit"));
            default:
                changes.settler.expect();
                return act(service, method, params, cancel);
        }
    }

    private Object act(ScreenService service, String method, JSONObject params,
            CancellationSignal cancel) throws Refusal, JSONException, InterruptedException {
        Typist typist = new Typist(service, reader);

        switch (method) {
            case "screen.touch":
                return new Fingers(service).touch(params);
            case "screen.commit":
                return typist.commit(params);
            case "screen.set_text":
                return typist.setText(params);
            case "screen.key":
                return typist.press(params);
            case "screen.submit":
                return typist.submit();
            case "screen.spare":
                allies.tellSpare(params);
                return null;
            default:
                return super.serve(method, params, cancel);
        }
    }

    private JSONObject status() {
        ScreenService service = ScreenService.connected();

        return Json.of("connection", service == null ? 0 : service.connection(),
                "input_method", Typist.hasInputMethod(service), "spare", allies.spare(),
                "tree_helper", allies.treeHelper(),
                "may_write_settings", allies.mayWriteSettings());
    }

    @SuppressWarnings("deprecation") // Its successors serve only an activity.
    private void wake() {
        context.getSystemService(PowerManager.class).newWakeLock(
                PowerManager.SCREEN_BRIGHT_WAKE_LOCK | PowerManager.ACQUIRE_CAUSES_WAKEUP
                | PowerManager.ON_AFTER_RELEASE, "hob:screen").acquire(WAKING_MS);
    }

    @Override
    public void coreStarted() {
        allies.returnSpare();
    }

    @Override
    public void coreEnded() {
        allies.returnSpare();
    }
}
