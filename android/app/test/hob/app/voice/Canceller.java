package hob.app.voice;

import android.media.audiofx.AudioEffect;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowAudioEffect;

/** Notes whether the echo canceller is on. */
@Implements(AudioEffect.class)
public class Canceller extends ShadowAudioEffect {
    static volatile boolean isOn;

    @Implementation
    protected int setEnabled(boolean enabled) {
        isOn = enabled;
        return AudioEffect.SUCCESS;
    }
}
