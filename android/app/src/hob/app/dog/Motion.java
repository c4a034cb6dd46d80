package hob.app.dog;

import android.content.Context;
import android.hardware.Sensor;
import android.hardware.SensorEvent;
import android.hardware.SensorEventListener;
import android.hardware.SensorManager;
import android.os.Handler;
import android.os.HandlerThread;
import hob.app.Core;
import hob.app.Json;
import org.json.JSONArray;

/** Reports how the phone lies, 50 times a second, from a thread that drawing does not hold up. */
final class Motion implements SensorEventListener {
    private static final int PERIOD_US = 20000;

    /** Another app may have asked for more, and then every listener gets them. */
    private static final long LEAST_GAP_NS = 15000000;

    private final SensorManager sensors;
    private final Sensor rotation;
    private final Sensor accelerometer;
    private HandlerThread thread;
    private volatile float[] force = {0, 0, SensorManager.GRAVITY_EARTH};
    private volatile long reportedAt;

    Motion(Context context) {
        sensors = context.getSystemService(SensorManager.class);
        rotation = sensors.getDefaultSensor(Sensor.TYPE_GAME_ROTATION_VECTOR);
        accelerometer = sensors.getDefaultSensor(Sensor.TYPE_ACCELEROMETER);
    }

    private static JSONArray listOf(float[] numbers) {
        JSONArray list = new JSONArray();

        for (float number : numbers) {
            list.put(Float.valueOf(Float.isFinite(number) ? number : 0));
        }
        return list;
    }

    boolean hasRotation() {
        return rotation != null;
    }

    boolean hasAccelerometer() {
        return accelerometer != null;
    }

    void sense(boolean on) {
        if (thread != null) {
            sensors.unregisterListener(this);
            thread.quitSafely();
            thread = null;
        }
        if (on) {
            thread = new HandlerThread("hob-dog-sensor");
            thread.start();
            for (Sensor sensor : new Sensor[] {accelerometer, rotation}) {
                if (sensor != null) {
                    sensors.registerListener(this, sensor, PERIOD_US,
                            new Handler(thread.getLooper()));
                }
            }
        }
    }

    @Override
    public void onSensorChanged(SensorEvent event) {
        boolean isForce = event.sensor.getType() == Sensor.TYPE_ACCELEROMETER;
        float[] quaternion = new float[4];

        if (isForce) {
            force = event.values.clone();
        } else {
            SensorManager.getQuaternionFromVector(quaternion, event.values);
        }
        if (isForce == hasRotation() || event.timestamp - reportedAt < LEAST_GAP_NS) {
            return;
        }
        reportedAt = event.timestamp;
        Core.tell("dog.sample",
                Json.of("force", listOf(force), "rotation", isForce ? null : listOf(quaternion)));
    }

    @Override
    public void onAccuracyChanged(Sensor sensor, int accuracy) {
    }
}
