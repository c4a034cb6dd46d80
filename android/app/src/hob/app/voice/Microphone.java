package hob.app.voice;

import android.Manifest;
import android.content.Context;
import android.media.AudioFormat;
import android.media.AudioRecord;
import android.media.AudioRecordingConfiguration;
import android.media.MediaRecorder;
import android.media.audiofx.AcousticEchoCanceler;
import android.util.Log;
import hob.app.Core;
import hob.app.Foreground;
import hob.app.Json;
import hob.app.device.Permissions;
import java.util.Arrays;

/** Records on a thread of its own until it is closed, and keeps trying while it cannot. */
final class Microphone implements Runnable {
    static final int RATE = 16000;

    private static final int FRAME_BYTES = 640;
    private static final int BUFFER_BYTES = 2 * RATE;
    private static final long RETRY_MS = 2000;

    private final Context context;
    private final long id;
    private boolean holdsType;

    // The lock guards these.
    private int frames;
    private boolean cancelsEcho;
    private boolean lent;
    private boolean closed;
    private String toldTrouble;

    Microphone(Context context, long id) {
        this.context = context;
        this.id = id;
    }

    /** The first call starts it. Any trouble is reported anew. */
    synchronized void use(int framesAtOnce, boolean isCancelling) {
        if (frames == 0) {
            new Thread(this, "hob-microphone").start();
        }
        frames = framesAtOnce;
        cancelsEcho = isCancelling;
        toldTrouble = null;
        notifyAll();
    }

    synchronized void lend(boolean isLent) {
        lent = isLent;
        notifyAll();
    }

    synchronized void close() {
        closed = true;
        notifyAll();
    }

    @Override
    public void run() {
        try {
            while (awaitTurn()) {
                pauseAfter(attempt());
            }
        } catch (InterruptedException ended) {
            Thread.currentThread().interrupt();
        } finally {
            if (holdsType) {
                Foreground.release(Foreground.Use.MICROPHONE);
            }
        }
    }

    private synchronized boolean awaitTurn() throws InterruptedException {
        while (lent && !closed) {
            wait();
        }
        return !closed;
    }

    private synchronized void pauseAfter(String trouble) throws InterruptedException {
        if (trouble != null && !closed) {
            report(trouble);
            wait(RETRY_MS);
        }
    }

    private synchronized void report(String trouble) {
        if (trouble != null && !trouble.equals(toldTrouble) && !lent) {
            Core.tell("audio.trouble", Json.of("id", id, "why", trouble));
        }
        toldTrouble = trouble;
    }

    /** Gives the trouble that ended it, if any. */
    private String attempt() {
        if (!Permissions.has(context, Manifest.permission.RECORD_AUDIO)) {
            return "denied";
        }
        if (!holdsType) {
            holdsType = true;
            Foreground.hold(Foreground.Use.MICROPHONE);
        }

        AudioRecord record = null;
        AcousticEchoCanceler canceller = null;
        try {
            // The source for calls would shut other apps out, and change the route of their sound.
            record = new AudioRecord(MediaRecorder.AudioSource.VOICE_RECOGNITION, RATE,
                    AudioFormat.CHANNEL_IN_MONO, AudioFormat.ENCODING_PCM_16BIT, BUFFER_BYTES);
            if (AcousticEchoCanceler.isAvailable()) {
                canceller = AcousticEchoCanceler.create(record.getAudioSessionId());
            }
            record.startRecording();
            return pump(record, canceller);
        } catch (RuntimeException failure) {
            Log.w(Core.TAG, "The microphone failed.", failure);
            return "failed";
        } finally {
            if (canceller != null) {
                canceller.release();
            }
            if (record != null) {
                record.release();
            }
        }
    }

    private String pump(AudioRecord record, AcousticEchoCanceler canceller) {
        Boolean cancelling = null;

        while (true) {
            byte[] batch;
            boolean cancels;

            synchronized (this) {
                if (closed || lent) {
                    return null;
                }
                batch = new byte[frames * FRAME_BYTES];
                cancels = cancelsEcho;
            }
            if (canceller != null && !Boolean.valueOf(cancels).equals(cancelling)) {
                cancelling = cancels;
                canceller.setEnabled(cancels);
            }
            if (record.read(batch, 0, batch.length) != batch.length) {
                return "failed";
            }
            if (isSilenced(record, batch)) {
                report("silenced");
            } else {
                report(null);
                Core.tell("audio.frames", Json.of("id", id, "pcm", batch));
            }
        }
    }

    /** Android gives zeros to an app that it keeps from the microphone. */
    private static boolean isSilenced(AudioRecord record, byte[] batch) {
        AudioRecordingConfiguration state = Arrays.equals(batch, new byte[batch.length])
                ? record.getActiveRecordingConfiguration() : null;

        return state != null && state.isClientSilenced();
    }
}
