package hob.app.face;

import android.app.AppOpsManager;
import android.content.ComponentCallbacks;
import android.content.Context;
import android.content.res.Configuration;
import android.os.Handler;
import android.os.Looper;
import android.os.SystemClock;
import android.provider.Settings;
import hob.app.Core;
import hob.app.Json;
import org.json.JSONException;
import org.json.JSONObject;

/** The ball's end of its line to app/face/ball.c. Main thread only. */
final class Stage implements ComponentCallbacks, AppOpsManager.OnOpChangedListener, Runnable {
    /** A window's new flags reach the system with the next frame, and apply with the one after. */
    private static final int SETTLING_MS = 50;
    /** A window's context may hear of a turn of the phone after the app's does. */
    private static final int TURNING_MS = 300;

    private final Context context;
    private final Handler main = new Handler(Looper.getMainLooper());
    private Scenery scenery;
    private String theme = "auto";
    private boolean lives;
    private boolean mayShow;
    private boolean isCardUp;
    private int aside;
    private long settledAt;

    Stage(Context context) {
        this.context = context;
    }

    static void say(JSONObject message) {
        Core.tell("face.ball", message);
    }

    String theme() {
        return theme;
    }

    void hear(JSONObject message) throws JSONException {
        switch (message.optString("op", message.optString("event"))) {
            case "start":
                start();
                break;
            case "end":
                end();
                break;
            case "aside":
                makeWay(message);
                break;
            case "face":
                wear(message.getJSONObject("data"));
                break;
            case "caption":
                scenery.caption(message.getJSONObject("data"));
                break;
            case "approval.open":
                scenery.prompts.add(message.getJSONObject("data"));
                break;
            case "approval.close":
                scenery.prompts.remove(message.getJSONObject("data"));
                break;
            default:
                break;
        }
        arrange();
    }

    private void wear(JSONObject face) {
        boolean recolours = !theme.equals(face.optString("theme"));

        theme = face.optString("theme");
        scenery.wear(face);
        if (recolours) {
            CardActivity.recolour();
        }
    }

    private void start() {
        end();
        scenery = scenery != null ? scenery : new Scenery(context);
        lives = true;
        context.registerComponentCallbacks(this);
        context.getSystemService(AppOpsManager.class).startWatchingMode(
                AppOpsManager.OPSTR_SYSTEM_ALERT_WINDOW, context.getPackageName(), this);
        greet();
    }

    void end() {
        if (!lives) {
            return;
        }
        lives = false;
        aside = 0;
        main.removeCallbacksAndMessages(null);
        context.unregisterComponentCallbacks(this);
        context.getSystemService(AppOpsManager.class).stopWatchingMode(this);
        scenery.prompts.clear();
        scenery.caption(new JSONObject());
        arrange();
    }

    /** The grant is asked for itself, since some phones accept a window and never show it. */
    private void greet() {
        mayShow = Settings.canDrawOverlays(context);
        say(Json.of("op", "hello", "shown", mayShow ? "overlay" : null));
    }

    private void makeWay(final JSONObject message) {
        int gained = message.optInt("flags") & ~aside & (Face.PERMEABLE | Face.UNSEEN);

        aside = message.optInt("flags");
        /* In order, so that a later message cannot vouch for a window that has not settled. */
        settledAt = gained != 0 && mayShow ? SystemClock.uptimeMillis() + SETTLING_MS : settledAt;
        main.postAtTime(new Runnable() {
            @Override
            public void run() {
                say(message);
            }
        }, Math.max(settledAt, SystemClock.uptimeMillis()));
    }

    void setCardUp(boolean isUp) {
        isCardUp = isUp;
        run();
    }

    private void arrange() {
        if (scenery != null) {
            scenery.arrange(lives && mayShow, isCardUp, aside);
        }
    }

    /** The grant or the screen may have changed. */
    @Override
    public void run() {
        if (lives && mayShow != Settings.canDrawOverlays(context)) {
            greet();
        }
        arrange();
    }

    @Override
    public void onOpChanged(String op, String packageName) {
        main.post(this);
    }

    @Override
    public void onConfigurationChanged(Configuration configuration) {
        main.post(this);
        main.postDelayed(this, TURNING_MS);
    }

    @Override
    public void onLowMemory() {
    }
}
