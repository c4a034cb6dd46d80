package hob.app.system;

import android.app.ActivityManager;
import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import android.content.IntentFilter;
import android.net.ConnectivityManager;
import android.net.ConnectivityManager.NetworkCallback;
import android.os.CancellationSignal;
import android.os.PowerManager;
import android.util.Log;
import hob.app.Core;
import hob.app.Foreground;
import hob.app.Json;
import hob.app.Part;
import hob.app.Power;
import hob.app.Refusal;
import java.io.IOException;
import java.util.TimeZone;
import org.json.JSONException;
import org.json.JSONObject;

/** Answers for the network, reports the system's changes, and keeps the phone awake. */
public final class SystemPart extends Part {
    private static final long LONGEST_STEP_MS = 15 * 60_000;

    private final Context context;
    private final PowerManager.WakeLock wakeLock;
    private boolean watching;

    private final BroadcastReceiver zoneWatch = new BroadcastReceiver() {
        @Override
        public void onReceive(Context unused, Intent intent) {
            // The process's own default may change a moment later.
            String id = intent.getStringExtra(Intent.EXTRA_TIMEZONE);

            reportZone(id == null ? TimeZone.getDefault() : TimeZone.getTimeZone(id));
        }
    };

    private final BroadcastReceiver languageWatch = new BroadcastReceiver() {
        @Override
        public void onReceive(Context unused, Intent intent) {
            Core.tell("system.language", Json.of("name", Surroundings.language(context)));
            Foreground.refresh();
        }
    };

    private final NetworkCallback networkWatch = new NetworkCallback() {
        @Override
        public void onAvailable(android.net.Network network) {
            Core.tell("system.network", null);
        }
    };

    public SystemPart(Context context) {
        this.context = context;
        wakeLock = Power.newLock(context, "turn");
    }

    @Override
    public Object serve(String method, JSONObject params, CancellationSignal cancel)
            throws Refusal, JSONException, InterruptedException {
        switch (method) {
            case "system.resolve":
                return Network.addresses(params.getString("name"));
            case "system.proxy":
                return Network.proxies(params.getString("host"), params.getBoolean("secure"));
            case "system.take":
                return Shares.take();
            default:
                return super.serve(method, params, cancel);
        }
    }

    @Override
    public void hear(String kind, JSONObject data) throws JSONException {
        if (kind.equals("system.busy")) {
            setBusy(data.getBoolean("active"));
        } else if (kind.equals("system.status")) {
            Foreground.showStatus(data.isNull("text") ? null : data.getString("text"));
        } else if (kind.equals("system.quit")) {
            Core.noteQuit(context);
            for (ActivityManager.AppTask task
                    : context.getSystemService(ActivityManager.class).getAppTasks()) {
                task.finishAndRemoveTask();
            }
        }
    }

    @Override
    public void coreStarted() {
        context.registerReceiver(zoneWatch, new IntentFilter(Intent.ACTION_TIMEZONE_CHANGED));
        context.registerReceiver(languageWatch, new IntentFilter(Intent.ACTION_LOCALE_CHANGED));
        reportZone(TimeZone.getDefault());
        watching = true;
        connectivity().registerDefaultNetworkCallback(networkWatch);
    }

    @Override
    public void coreEnded() {
        setBusy(false);
        Foreground.showStatus(null);
        if (watching) {
            watching = false;
            context.unregisterReceiver(zoneWatch);
            context.unregisterReceiver(languageWatch);
            connectivity().unregisterNetworkCallback(networkWatch);
        }
    }

    private ConnectivityManager connectivity() {
        return context.getSystemService(ConnectivityManager.class);
    }

    private void setBusy(boolean busy) {
        if (busy) {
            wakeLock.acquire(LONGEST_STEP_MS);
        } else {
            wakeLock.release();
        }
        Foreground.showBusy(busy);
    }

    private void reportZone(TimeZone zone) {
        try {
            Core.tell("system.zone", Json.of("name", Surroundings.exportZone(context, zone)));
        } catch (IOException failure) {
            Log.e(Core.TAG, "The core keeps its time zone.", failure);
        }
    }
}
