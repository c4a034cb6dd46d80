package hob.app.voice;

import android.media.AudioFormat;
import android.os.Bundle;
import android.speech.tts.TextToSpeech;
import android.speech.tts.UtteranceProgressListener;
import java.io.File;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.shadows.ShadowTextToSpeech;
import org.robolectric.util.ReflectionHelpers;

/** A text-to-speech engine that gives a steady level, 10 ms of it for each letter. */
@Implements(TextToSpeech.class)
public class Reader extends ShadowTextToSpeech {
    static final short LEVEL = 0x1111;
    static final int SAMPLES_A_LETTER = 240;
    static final List<String> SAID = new CopyOnWriteArrayList<>();

    @RealObject
    private TextToSpeech real;

    @Implementation
    @Override
    protected int initTts() {
        TextToSpeech.OnInitListener listener = ReflectionHelpers.getField(real, "mInitListener");

        listener.onInit(TextToSpeech.SUCCESS);
        return TextToSpeech.SUCCESS;
    }

    @Implementation
    protected String getDefaultEngine() {
        return "org.example.voice";
    }

    @Implementation
    @Override
    protected int synthesizeToFile(CharSequence text, Bundle params, File file, String id) {
        UtteranceProgressListener listener = getUtteranceProgressListener();

        SAID.add(getCurrentLanguage().getLanguage() + ": " + text);
        listener.onBeginSynthesis(id, 16000, AudioFormat.ENCODING_PCM_16BIT, 1);
        text.chars().forEach(letter -> listener.onAudioAvailable(id, "\21".repeat(320).getBytes()));
        listener.onDone(id);
        return TextToSpeech.SUCCESS;
    }
}
