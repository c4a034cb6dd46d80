package hob.app.dog;

import android.app.PendingIntent;
import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import android.content.IntentFilter;
import android.hardware.usb.UsbDevice;
import android.hardware.usb.UsbManager;
import android.os.Build;
import android.os.CancellationSignal;
import hob.app.Core;
import hob.app.Json;
import hob.app.Part;
import hob.app.Refusal;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** The messages "dog.*". */
public final class Dog extends Part {
    private static final String ANSWERED = "hob.app.dog.ANSWERED";
    private static final long PERMISSION_S = 12;

    private final Context context;
    private final UsbManager usb;
    private final Motion motion;
    private final Semaphore answers = new Semaphore(0);
    private final BroadcastReceiver news = new BroadcastReceiver() {
        @Override
        public void onReceive(Context ignored, Intent intent) {
            if (ANSWERED.equals(intent.getAction())) {
                answers.release();
            }
            report();
        }
    };

    private boolean listening;
    private volatile Tether tether;

    public Dog(Context context) {
        this.context = context;
        usb = context.getSystemService(UsbManager.class);
        motion = new Motion(context);
    }

    @Override
    public Object serve(String method, JSONObject params, CancellationSignal cancel)
            throws Refusal, JSONException, InterruptedException {
        if (!method.equals("dog.open")) {
            return super.serve(method, params, cancel);
        }

        UsbDevice device = devices().get(params.getString("path"));
        if (device == null) {
            throw Refusal.missing("It has been unplugged.");
        }
        requirePermission(device);
        if (tether != null) {
            tether.awaitEnd();
        }

        Tether opened = new Tether(context, params.getLong("id"), new Serial(usb, device, params));
        tether = opened;
        if (cancel.isCanceled()) {
            opened.close(true);
        }
        return null;
    }

    @Override
    public void hear(String kind, JSONObject data) throws JSONException {
        Tether present = tether;

        if (kind.equals("dog.look")) {
            listen(true);
            report();
        } else if (kind.equals("dog.sense")) {
            motion.sense(data.getBoolean("on"));
        } else if (present == null || present.id != data.getLong("id")) {
            return;
        } else if (kind.equals("dog.write")) {
            present.write(Json.bytes(data, "bytes"));
        } else if (kind.equals("dog.vouch")) {
            present.vouch(data.getBoolean("moving"));
        } else {
            present.close(data.getBoolean("stopped"));
        }
    }

    @Override
    public void coreEnded() {
        if (tether != null) {
            tether.close(false);
        }
        motion.sense(false);
        listen(false);
    }

    private Map<String, UsbDevice> devices() {
        return usb == null ? Collections.<String, UsbDevice>emptyMap() : usb.getDeviceList();
    }

    /** The broadcasts only say when to look again, so a forged one does no harm. */
    private void listen(boolean listens) {
        IntentFilter filter = new IntentFilter(ANSWERED);

        filter.addAction(UsbManager.ACTION_USB_DEVICE_ATTACHED);
        filter.addAction(UsbManager.ACTION_USB_DEVICE_DETACHED);
        if (listens && !listening && Build.VERSION.SDK_INT >= 33) {
            context.registerReceiver(news, filter, Context.RECEIVER_NOT_EXPORTED);
        } else if (listens && !listening) {
            context.registerReceiver(news, filter);
        } else if (listening && !listens) {
            context.unregisterReceiver(news);
        }
        listening = listens;
    }

    private void report() {
        Map<String, UsbDevice> devices = devices();
        JSONArray list = new JSONArray();
        Tether present = tether;

        if (present != null && !devices.containsKey(present.path)) {
            present.lose();
        }
        for (UsbDevice device : devices.values()) {
            JSONArray interfaces = new JSONArray();

            for (int i = 0; i < device.getInterfaceCount(); i++) {
                interfaces.put(Json.of("id", device.getInterface(i).getId(),
                        "class", device.getInterface(i).getInterfaceClass()));
            }
            list.put(Json.of("path", device.getDeviceName(), "vendor", device.getVendorId(),
                    "product", device.getProductId(), "permitted", usb.hasPermission(device),
                    "interfaces", interfaces));
        }
        Core.tell("dog.gear", Json.of("devices", list, "rotation", motion.hasRotation(),
                "accelerometer", motion.hasAccelerometer()));
    }

    private void requirePermission(UsbDevice device) throws Refusal, InterruptedException {
        if (!usb.hasPermission(device)) {
            answers.drainPermits();
            usb.requestPermission(device, PendingIntent.getBroadcast(context, 0,
                    new Intent(ANSWERED).setPackage(context.getPackageName()),
                    PendingIntent.FLAG_IMMUTABLE));
            answers.tryAcquire(PERMISSION_S, TimeUnit.SECONDS);
        }
        if (!usb.hasPermission(device)) {
            throw Refusal.denied("Hob may not use " + device.getDeviceName() + ".");
        }
    }
}
