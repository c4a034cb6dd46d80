package hob.app.voice;

import android.media.AudioFocusRequest;
import android.media.AudioManager;
import android.os.Handler;
import android.os.Looper;
import hob.app.Core;
import hob.app.Json;

/** Hob's one audio focus, and the calls that outrank it. Main thread only. */
final class Floor implements AudioManager.OnAudioFocusChangeListener, Runnable {
    /** Android 11 announces no change of mode. */
    private static final long POLL_MS = 1000;

    private final AudioManager audio;
    private final Handler main = new Handler(Looper.getMainLooper());
    private AudioFocusRequest request;
    private boolean held;
    private boolean shared;
    private boolean watching;
    private boolean toldInCall;

    Floor(AudioManager audio) {
        this.audio = audio;
    }

    /** A ringing phone counts. From any thread. */
    boolean isInCall() {
        return audio.getMode() != AudioManager.MODE_NORMAL;
    }

    boolean isHeld() {
        return held;
    }

    /** A request with the same listener takes the last one's place, and is no loss to it. */
    void want(String kind) {
        if (kind.equals("none")) {
            if (request != null) {
                audio.abandonAudioFocusRequest(request);
            }
            request = null;
            held = false;
            return;
        }
        request = new AudioFocusRequest.Builder(kind.equals("duck")
                ? AudioManager.AUDIOFOCUS_GAIN_TRANSIENT_MAY_DUCK
                : AudioManager.AUDIOFOCUS_GAIN_TRANSIENT_EXCLUSIVE)
                .setAudioAttributes(Track.SPEECH)
                .setOnAudioFocusChangeListener(this, main)
                .build();
        run();
        // Android would let it be taken from a call over the internet.
        held = !toldInCall
                && audio.requestAudioFocus(request) == AudioManager.AUDIOFOCUS_REQUEST_GRANTED;
        if (!held) {
            Core.tell("audio.ousted", Json.of());
        }
    }

    /** While it is shared, a loss is taken for the recogniser's doing. */
    void share(boolean isShared) {
        shared = isShared;
    }

    @Override
    public void onAudioFocusChange(int change) {
        boolean isLoss = change == AudioManager.AUDIOFOCUS_LOSS
                || change == AudioManager.AUDIOFOCUS_LOSS_TRANSIENT;

        if (isLoss && held && !shared) {
            held = false;
            run();
            Core.tell("audio.ousted", Json.of());
        }
    }

    /** A call that has been reported is followed to its end in any case. */
    void watch(boolean isWatching) {
        watching = isWatching;
        run();
    }

    /** The core knows of no call. */
    void forget() {
        watching = false;
        toldInCall = false;
        main.removeCallbacks(this);
    }

    @Override
    public void run() {
        boolean inCall = isInCall();

        if (inCall != toldInCall) {
            Core.tell("audio.call", Json.of("active", inCall));
        }
        toldInCall = inCall;
        main.removeCallbacks(this);
        if (watching || inCall) {
            main.postDelayed(this, POLL_MS);
        }
    }
}
