package hob.app.voice;

import android.content.Context;
import android.content.Intent;
import android.media.AudioFormat;
import android.os.Build;
import android.os.Bundle;
import android.os.ParcelFileDescriptor;
import android.speech.RecognitionListener;
import android.speech.RecognizerIntent;
import android.speech.SpeechRecognizer;
import android.util.Log;
import hob.app.Core;
import hob.app.Json;
import hob.app.Since;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** One session of the phone's recogniser. Main thread only, as SpeechRecognizer demands. */
final class Recognition implements RecognitionListener {
    private static final int ERROR_ABSENT = -1;

    private final long id;
    private final ExecutorService writer = Executors.newSingleThreadExecutor();
    private SpeechRecognizer recogniser;
    private ParcelFileDescriptor source;
    private OutputStream pipe;

    Recognition(long id) {
        this.id = id;
    }

    static boolean isPossible(Context context) {
        return SpeechRecognizer.isRecognitionAvailable(context) || Build.VERSION.SDK_INT >= 31
                && SpeechRecognizer.isOnDeviceRecognitionAvailable(context);
    }

    /** Unless it is fed, it opens the microphone and finds the end of speech itself. */
    void start(Context context, Locale locale, boolean fed) {
        Intent intent = new Intent(RecognizerIntent.ACTION_RECOGNIZE_SPEECH)
                .putExtra(RecognizerIntent.EXTRA_LANGUAGE_MODEL,
                        RecognizerIntent.LANGUAGE_MODEL_FREE_FORM)
                .putExtra(RecognizerIntent.EXTRA_LANGUAGE, locale.toLanguageTag())
                .putExtra(RecognizerIntent.EXTRA_CALLING_PACKAGE, context.getPackageName())
                .putExtra(RecognizerIntent.EXTRA_PARTIAL_RESULTS, true);

        if (!isPossible(context)) {
            onError(ERROR_ABSENT);
            return;
        }
        try {
            if (Build.VERSION.SDK_INT >= 33 && fed) {
                attachPipe(intent);
            }
            if (Build.VERSION.SDK_INT >= 31 && !SpeechRecognizer.isRecognitionAvailable(context)) {
                recogniser = SpeechRecognizer.createOnDeviceSpeechRecognizer(context);
            } else {
                recogniser = SpeechRecognizer.createSpeechRecognizer(context);
            }
            recogniser.setRecognitionListener(this);
            recogniser.startListening(intent);
        } catch (IOException | RuntimeException failure) {
            Log.w(Core.TAG, "The recogniser did not start.", failure);
            onError(SpeechRecognizer.ERROR_CLIENT);
        }
    }

    /** The session then lasts until the pipe ends, with a result at each pause. */
    @Since(33)
    private void attachPipe(Intent intent) throws IOException {
        ParcelFileDescriptor[] ends = ParcelFileDescriptor.createPipe();

        source = ends[0];
        pipe = new ParcelFileDescriptor.AutoCloseOutputStream(ends[1]);
        intent.putExtra(RecognizerIntent.EXTRA_AUDIO_SOURCE, source)
                .putExtra(RecognizerIntent.EXTRA_AUDIO_SOURCE_CHANNEL_COUNT, 1)
                .putExtra(RecognizerIntent.EXTRA_AUDIO_SOURCE_ENCODING,
                        AudioFormat.ENCODING_PCM_16BIT)
                .putExtra(RecognizerIntent.EXTRA_AUDIO_SOURCE_SAMPLING_RATE, Microphone.RATE)
                .putExtra(RecognizerIntent.EXTRA_SEGMENTED_SESSION,
                        RecognizerIntent.EXTRA_AUDIO_SOURCE)
                .putExtra(RecognizerIntent.EXTRA_MASK_OFFENSIVE_WORDS, false);
    }

    void feed(final byte[] samples) {
        if (pipe == null) {
            return;
        }
        writer.execute(new Runnable() {
            @Override
            public void run() {
                try {
                    pipe.write(samples);
                } catch (IOException ended) {
                    Log.d(Core.TAG, "The recogniser takes no more sound.");
                }
            }
        });
    }

    void finish() {
        writer.execute(new Runnable() {
            @Override
            public void run() {
                shut(pipe);
            }
        });
    }

    void close() {
        writer.shutdownNow();
        shut(pipe);
        shut(source);
        try {
            if (recogniser != null) {
                recogniser.destroy();
            }
        } catch (IllegalArgumentException neverBound) {
            Log.w(Core.TAG, "The recogniser's service was not there.", neverBound);
        }
    }

    private static void shut(Closeable end) {
        try {
            if (end != null) {
                end.close();
            }
        } catch (IOException failure) {
            Log.w(Core.TAG, "A pipe did not close.", failure);
        }
    }

    private void report(Bundle results, boolean isFinal) {
        List<String> guesses = results == null
                ? null : results.getStringArrayList(SpeechRecognizer.RESULTS_RECOGNITION);

        Core.tell("speech.text", Json.of("id", id, "final", isFinal,
                "text", guesses == null || guesses.isEmpty() ? "" : guesses.get(0)));
    }

    @Override
    public void onReadyForSpeech(Bundle params) {
        Core.tell("speech.ready", Json.of("id", id));
    }

    @Override
    public void onPartialResults(Bundle results) {
        report(results, false);
    }

    @Override
    public void onSegmentResults(Bundle results) {
        report(results, true);
    }

    @Override
    public void onResults(Bundle results) {
        report(results, true);
        onError(0);
    }

    @Override
    public void onEndOfSegmentedSession() {
        onError(0);
    }

    @Override
    public void onError(int error) {
        Core.tell("speech.ended", Json.of("id", id, "error", error));
    }

    @Override
    public void onBeginningOfSpeech() {
    }

    @Override
    public void onEndOfSpeech() {
    }

    @Override
    public void onRmsChanged(float decibels) {
    }

    @Override
    public void onBufferReceived(byte[] sound) {
    }

    @Override
    public void onEvent(int type, Bundle params) {
    }
}
