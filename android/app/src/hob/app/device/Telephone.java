package hob.app.device;

import android.app.Activity;
import android.app.PendingIntent;
import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.pm.PackageManager;
import android.media.AudioManager;
import android.net.Uri;
import android.os.Build;
import android.os.Bundle;
import android.telecom.TelecomManager;
import android.telephony.SmsManager;
import hob.app.Json;
import hob.app.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.json.JSONException;
import org.json.JSONObject;

/** Places calls and sends text messages, and reports what became of them. */
final class Telephone {
    private static final long GLANCE_MS = 100;

    private Telephone() {
    }

    /** The audio mode shows a call without the permission to watch calls, but has no event. */
    static JSONObject call(Context context, JSONObject params)
            throws Refusal, JSONException, InterruptedException {
        AudioManager audio = context.getSystemService(AudioManager.class);

        requireRadio(context);
        if (audio.getMode() == AudioManager.MODE_IN_CALL) {
            throw new Refusal("The phone is in a call, so no other was made.");
        }
        context.getSystemService(TelecomManager.class)
                .placeCall(Uri.parse(params.getString("address")), new Bundle());
        for (long left = params.getLong("wait_ms");
                left > 0 && audio.getMode() != AudioManager.MODE_IN_CALL; left -= GLANCE_MS) {
            Thread.sleep(GLANCE_MS);
        }
        return Json.of("placed", audio.getMode() == AudioManager.MODE_IN_CALL);
    }

    static JSONObject text(Context context, JSONObject params)
            throws Refusal, JSONException, InterruptedException {
        requireRadio(context);

        SmsManager radio = radio(context);
        ArrayList<String> parts = radio.divideMessage(params.getString("text"));
        String action = "hob.app.SENT." + UUID.randomUUID();
        PendingIntent report = PendingIntent.getBroadcast(context, 0,
                new Intent(action).setPackage(context.getPackageName()),
                PendingIntent.FLAG_IMMUTABLE);
        final BlockingQueue<Integer> results = new LinkedBlockingQueue<>();
        BroadcastReceiver receiver = new BroadcastReceiver() {
            @Override
            public void onReceive(Context unused, Intent intent) {
                results.add(getResultCode());
            }
        };

        context.registerReceiver(receiver, new IntentFilter(action),
                Build.VERSION.SDK_INT >= 33 ? Context.RECEIVER_NOT_EXPORTED : 0);
        try {
            radio.sendMultipartTextMessage(params.getString("number"), null, parts,
                    new ArrayList<>(Collections.nCopies(parts.size(), report)), null);
            return tally(results, parts.size(), params.getLong("wait_ms"));
        } finally {
            context.unregisterReceiver(receiver);
            report.cancel();
        }
    }

    private static JSONObject tally(BlockingQueue<Integer> results, int parts, long waitMs)
            throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(waitMs);

        for (int sent = 0; sent < parts; sent++) {
            Integer result = results.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);

            if (result == null || result != Activity.RESULT_OK) {
                return Json.of("parts", parts, "sent", sent, "failure", result);
            }
        }
        return Json.of("parts", parts, "sent", parts);
    }

    private static void requireRadio(Context context) throws Refusal {
        if (!context.getPackageManager().hasSystemFeature(PackageManager.FEATURE_TELEPHONY)) {
            throw Refusal.missing("This device has no mobile radio, for calls or text messages.");
        }
    }

    @SuppressWarnings("deprecation")
    static SmsManager radio(Context context) {
        return Build.VERSION.SDK_INT >= 31
                ? context.getSystemService(SmsManager.class) : SmsManager.getDefault();
    }
}
