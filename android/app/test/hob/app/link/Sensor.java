package hob.app.link;

import android.hardware.biometrics.BiometricPrompt;
import android.os.CancellationSignal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;

/** The system's end of a BiometricPrompt, which Robolectric lacks. */
@Implements(BiometricPrompt.class)
public class Sensor {
    public static final List<Sensor> ASKED = new ArrayList<>();

    @RealObject public BiometricPrompt prompt;
    CancellationSignal cancel;
    BiometricPrompt.AuthenticationCallback callback;

    @Implementation
    protected void authenticate(CancellationSignal signal, Executor executor,
            BiometricPrompt.AuthenticationCallback told) {
        cancel = signal;
        callback = told;
        ASKED.add(this);
    }

    public void accept() {
        callback.onAuthenticationSucceeded(null);
    }
}
