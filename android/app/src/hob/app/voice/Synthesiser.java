package hob.app.voice;

import android.content.Context;
import android.media.AudioFormat;
import android.os.Bundle;
import android.speech.tts.TextToSpeech;
import android.speech.tts.UtteranceProgressListener;
import hob.app.Core;
import hob.app.Json;
import hob.app.Refusal;
import java.io.File;
import java.util.Locale;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.json.JSONException;
import org.json.JSONObject;

/** The phone's text-to-speech engine, for one request at a time. It plays nothing. */
final class Synthesiser {
    private static final long START_S = 20;

    /** The sound is taken as it is made, so none is left on disk. */
    private static final File NOWHERE = new File("/dev/null");

    private final Context context;
    private final Lock turn = new ReentrantLock(true);
    private final AtomicReference<TextToSpeech> bound = new AtomicReference<>();
    private Locale language;

    Synthesiser(Context context) {
        this.context = context;
    }

    /** Gives the engine's package. */
    String prepare(Locale locale) throws Refusal, InterruptedException {
        turn.lockInterruptibly();
        try {
            return engineFor(locale).getDefaultEngine();
        } finally {
            turn.unlock();
        }
    }

    void speak(JSONObject params) throws Refusal, JSONException, InterruptedException {
        turn.lockInterruptibly();
        try {
            // An engine that has been updated or killed since its last use takes no work.
            if (!trySpeaking(params) && !trySpeaking(params)) {
                throw new Refusal("The engine takes no text.");
            }
        } finally {
            turn.unlock();
        }
    }

    private boolean trySpeaking(JSONObject params)
            throws Refusal, JSONException, InterruptedException {
        TextToSpeech engine = engineFor(Speech.localeOf(params.getString("language")));
        Utterance utterance = new Utterance(params.getLong("id"));

        engine.setSpeechRate((float) params.getDouble("pace"));
        engine.setPitch((float) params.getDouble("pitch"));
        engine.setOnUtteranceProgressListener(utterance);
        if (engine.synthesizeToFile(params.getString("text"), new Bundle(), NOWHERE, utterance.name)
                != TextToSpeech.SUCCESS) {
            shutDown();
            return false;
        }
        utterance.await(engine);
        return true;
    }

    void shutDown() {
        TextToSpeech engine = bound.getAndSet(null);

        if (engine != null) {
            engine.shutdown();
        }
    }

    private TextToSpeech engineFor(Locale locale) throws Refusal, InterruptedException {
        TextToSpeech engine = bound.get();

        if (engine == null) {
            engine = bind();
            language = null;
        }
        if (!locale.equals(language) && engine.setLanguage(locale) < TextToSpeech.LANG_AVAILABLE) {
            shutDown();
            throw Refusal.missing("There is no voice for " + locale + ".");
        }
        language = locale;
        return engine;
    }

    private TextToSpeech bind() throws Refusal, InterruptedException {
        final BlockingQueue<Integer> outcome = new LinkedBlockingQueue<>();
        TextToSpeech engine = new TextToSpeech(context, new TextToSpeech.OnInitListener() {
            @Override
            public void onInit(int status) {
                outcome.add(status);
            }
        });
        Integer status = null;

        bound.set(engine);
        try {
            status = outcome.poll(START_S, TimeUnit.SECONDS);
        } finally {
            if (status == null || status != TextToSpeech.SUCCESS) {
                shutDown();
            }
        }
        if (bound.get() == null) {
            throw Refusal.missing("No text-to-speech engine starts.");
        }
        return engine;
    }

    /** Its callbacks come in order, on a binder thread, perhaps after some for an earlier one. */
    private static final class Utterance extends UtteranceProgressListener {
        private final BlockingQueue<Integer> outcome = new LinkedBlockingQueue<>();
        private final long id;
        private final String name;
        private volatile int rate;
        private volatile int channels;
        private volatile int bits;

        Utterance(long id) {
            this.id = id;
            name = String.valueOf(id);
        }

        void await(TextToSpeech engine) throws Refusal, InterruptedException {
            int status;

            try {
                status = outcome.take();
            } catch (InterruptedException cancelled) {
                engine.stop();
                throw cancelled;
            }
            if (status == TextToSpeech.ERROR_NOT_INSTALLED_YET) {
                throw Refusal.missing("The voice has not been downloaded.");
            }
            if (status != TextToSpeech.SUCCESS) {
                throw new Refusal("TextToSpeech: " + status);
            }
        }

        @Override
        public void onBeginSynthesis(String whose, int hertz, int encoding, int channelCount) {
            rate = hertz;
            channels = channelCount;
            bits = encoding == AudioFormat.ENCODING_PCM_8BIT ? 8
                    : encoding == AudioFormat.ENCODING_PCM_FLOAT ? 32 : 16;
        }

        @Override
        public void onAudioAvailable(String whose, byte[] sound) {
            if (name.equals(whose)) {
                Core.tell("speech.sound", Json.of("id", id, "rate", rate, "channels", channels,
                        "bits", bits, "pcm", sound));
            }
        }

        @Override
        public void onError(String whose, int status) {
            if (name.equals(whose)) {
                outcome.add(status);
            }
        }

        @Override
        @SuppressWarnings("deprecation")
        public void onError(String whose) {
            onError(whose, TextToSpeech.ERROR);
        }

        @Override
        public void onStop(String whose, boolean interrupted) {
            onError(whose, TextToSpeech.ERROR);
        }

        @Override
        public void onDone(String whose) {
            onError(whose, TextToSpeech.SUCCESS);
        }

        @Override
        public void onStart(String whose) {
        }
    }
}
