package hob.app.device;

import android.content.Context;
import android.hardware.Sensor;
import android.hardware.SensorEvent;
import android.hardware.SensorEventListener;
import android.hardware.SensorManager;
import android.location.Location;
import android.location.LocationManager;
import android.os.CancellationSignal;
import android.os.SystemClock;
import hob.app.Json;
import hob.app.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** One reading at a time: nothing stays on once its request has ended. */
final class Senses {
    private Senses() {
    }

    /** A new fix if there is time to wait for one, and otherwise the last. Empty if neither. */
    static JSONObject locate(Context context, long waitMs) throws Refusal, InterruptedException {
        LocationManager locations = context.getSystemService(LocationManager.class);

        if (!locations.isLocationEnabled()) {
            throw Refusal.missing("Location is turned off. The person can turn it on in the quick "
                    + "settings.");
        }

        Location fix = waitMs > 0 ? awaitFix(context, locations, waitMs) : null;
        if (fix == null) {
            fix = lastFix(locations);
        }
        return fix == null ? Json.of() : Json.of("lat", fix.getLatitude(),
                "lng", fix.getLongitude(), "accuracy_m", (double) fix.getAccuracy(), "age_ms",
                (SystemClock.elapsedRealtimeNanos() - fix.getElapsedRealtimeNanos()) / 1000000);
    }

    static JSONArray sample(Context context, int type, long waitMs)
            throws Refusal, JSONException, InterruptedException {
        SensorManager sensors = context.getSystemService(SensorManager.class);
        Sensor sensor = sensors.getDefaultSensor(type);
        final BlockingQueue<float[]> samples = new LinkedBlockingQueue<>(1);
        SensorEventListener listener = new SensorEventListener() {
            @Override
            public void onSensorChanged(SensorEvent event) {
                samples.offer(event.values.clone());
            }

            @Override
            public void onAccuracyChanged(Sensor changed, int accuracy) {
            }
        };

        if (sensor == null) {
            throw Refusal.missing("This phone has no such sensor.");
        }
        sensors.registerListener(listener, sensor, SensorManager.SENSOR_DELAY_UI);
        try {
            float[] values = samples.poll(waitMs, TimeUnit.MILLISECONDS);

            if (values == null) {
                throw Refusal.missing("The sensor gave no reading in time.");
            }
            return new JSONArray(values);
        } finally {
            sensors.unregisterListener(listener);
        }
    }

    private static Location lastFix(LocationManager locations) {
        Location last = null;

        for (String provider : locations.getProviders(true)) {
            Location known = locations.getLastKnownLocation(provider);

            if (known != null && (last == null
                    || known.getElapsedRealtimeNanos() > last.getElapsedRealtimeNanos())) {
                last = known;
            }
        }
        return last;
    }

    /** From whichever provider is first: indoors the satellites never answer. */
    private static Location awaitFix(Context context, LocationManager locations, long waitMs)
            throws InterruptedException {
        final BlockingQueue<Location> fixes = new LinkedBlockingQueue<>();
        List<CancellationSignal> searches = new ArrayList<>();
        Consumer<Location> keep = new Consumer<Location>() {
            @Override
            public void accept(Location fix) {
                if (fix != null) {
                    fixes.add(fix);
                }
            }
        };

        try {
            for (String provider : locations.getProviders(true)) {
                CancellationSignal search = new CancellationSignal();

                searches.add(search);
                locations.getCurrentLocation(provider, search, context.getMainExecutor(), keep);
            }
            return fixes.poll(waitMs, TimeUnit.MILLISECONDS);
        } finally {
            for (CancellationSignal search : searches) {
                search.cancel();
            }
        }
    }
}
