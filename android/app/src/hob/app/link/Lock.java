package hob.app.link;

import android.app.Activity;
import android.app.KeyguardManager;
import android.content.Context;
import android.hardware.biometrics.BiometricManager.Authenticators;
import android.hardware.biometrics.BiometricPrompt;
import android.os.CancellationSignal;
import hob.app.Json;
import hob.app.Part;
import hob.app.Refusal;
import org.json.JSONException;
import org.json.JSONObject;

/** Asks for the fingerprint, the face or the screen lock, and reports how that went. */
public final class Lock extends Part {
    private final Context context;

    public Lock(Context context) {
        this.context = context;
    }

    static boolean isSet(Context context) {
        return context.getSystemService(KeyguardManager.class).isDeviceSecure();
    }

    @Override
    public Object serve(String method, JSONObject params, CancellationSignal cancel)
            throws Refusal, JSONException, InterruptedException {
        if (!method.equals("lock.confirm")) {
            return super.serve(method, params, cancel);
        }
        if (!isSet(context)) {
            return Json.of("no_lock", true);
        }

        boolean confirmed = new Challenge(params).ask(context);
        if (!params.optBoolean("stays")) {
            Stage.leaveAndWait();
        }
        return Json.of("confirmed", confirmed);
    }

    private static final class Challenge extends Prompt {
        private final JSONObject words;

        Challenge(JSONObject words) {
            this.words = words;
        }

        /** A glance is no answer, so a face must be confirmed by a press. */
        @Override
        void show(Activity stage, CancellationSignal over) {
            new BiometricPrompt.Builder(stage)
                    .setTitle(words.optString("title"))
                    .setSubtitle(words.optString("subtitle"))
                    .setDescription(words.optString("text"))
                    .setAllowedAuthenticators(
                            Authenticators.BIOMETRIC_STRONG | Authenticators.DEVICE_CREDENTIAL)
                    .setConfirmationRequired(true)
                    .build()
                    .authenticate(over, stage.getMainExecutor(), new Outcome());
        }

        private final class Outcome extends BiometricPrompt.AuthenticationCallback {
            @Override
            public void onAuthenticationSucceeded(BiometricPrompt.AuthenticationResult result) {
                answer(true);
            }

            @Override
            public void onAuthenticationError(int code, CharSequence sentence) {
                if (code == BiometricPrompt.BIOMETRIC_ERROR_USER_CANCELED
                        || code == BiometricPrompt.BIOMETRIC_ERROR_CANCELED || sentence == null) {
                    answer(false);
                } else {
                    fail(sentence);
                }
            }
        }
    }
}
