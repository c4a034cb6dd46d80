package hob.app.voice;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeTrue;
import static org.robolectric.Shadows.shadowOf;

import android.Manifest;
import android.content.ComponentName;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.pm.ServiceInfo;
import android.media.AudioManager;
import android.media.audiofx.AudioEffect;
import android.os.Build;
import android.os.Bundle;
import android.os.ParcelFileDescriptor;
import android.speech.RecognitionService;
import android.speech.RecognizerIntent;
import android.speech.SpeechRecognizer;
import hob.app.AppTest;
import hob.app.Command;
import hob.app.ScriptedModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;
import org.robolectric.annotation.Config;
import org.robolectric.shadows.ShadowAudioEffect;
import org.robolectric.shadows.ShadowSpeechRecognizer;
import org.robolectric.shadows.ShadowTextToSpeech;

@Config(shadows = {Room.class, Loudspeaker.class, Reader.class, Canceller.class})
public final class VoiceTest extends AppTest {
    private final boolean feeds = Build.VERSION.SDK_INT >= 33;

    private AudioManager audio;

    @Before
    public void furnish() {
        ComponentName recogniser = new ComponentName("org.example.ears", "Ears");

        Room.SAID.clear();
        Room.silenced = false;
        Canceller.isOn = false;
        Reader.SAID.clear();
        Loudspeaker.SPEECH.set(0);
        ShadowTextToSpeech.addLanguageAvailability(Locale.US);
        ShadowAudioEffect.addEffect(new AudioEffect.Descriptor(
                AudioEffect.EFFECT_TYPE_AEC.toString(), UUID.randomUUID().toString(),
                AudioEffect.EFFECT_PRE_PROCESSING, "AEC", "Example"));
        shadowOf(context).grantPermissions(Manifest.permission.RECORD_AUDIO);
        shadowOf(context.getPackageManager()).addServiceIfNotPresent(recogniser);
        shadowOf(context.getPackageManager()).addIntentFilterForService(recogniser,
                new IntentFilter(RecognitionService.SERVICE_INTERFACE));
        audio = context.getSystemService(AudioManager.class);
        audio.setMode(AudioManager.MODE_NORMAL);
        audio.setStreamVolume(AudioManager.STREAM_MUSIC, 5, 0);
        set("HOB_BODY", "none");
        set("HOB_KEYSTORE", "file");
        set("HOB_FOLLOW_UP_SECONDS", "0");
        start();
    }

    @After
    public void allIsLetGo() {
        await("the devices to close", () -> Room.OPEN.get() == 0 && Loudspeaker.OPEN.get() == 0);
    }

    private static Bundle results(String text) {
        Bundle bundle = new Bundle();

        bundle.putStringArrayList(SpeechRecognizer.RESULTS_RECOGNITION,
                new ArrayList<>(List.of(text)));
        return bundle;
    }

    private ShadowSpeechRecognizer awaitRecogniser() {
        ShadowSpeechRecognizer recogniser = shadowOf(
                await("a recogniser", ShadowSpeechRecognizer::getLatestSpeechRecognizer));

        await("its start", recogniser::getLastRecognizerIntent);
        recogniser.triggerOnReadyForSpeech(new Bundle());
        return recogniser;
    }

    private Command ask(String answer) {
        Command listen = begin("listen");

        model.script(ScriptedModel.say(answer));
        if (feeds) {
            Room.say();
        }
        awaitRecogniser().triggerOnResults(results("What time is it?"));
        Room.SAID.clear();
        return listen;
    }

    private void takeFocus() {
        shadowOf(audio).getLastAudioFocusRequest().listener
                .onAudioFocusChange(AudioManager.AUDIOFOCUS_LOSS);
    }

    @Test
    public void aConversationIsHeardAndItsAnswerPlayedToTheEnd() {
        Command listen = begin("listen");

        model.script(ScriptedModel.say("It is noon."));
        if (feeds) {
            Room.say();
        }

        ShadowSpeechRecognizer recogniser = awaitRecogniser();
        Intent intent = recogniser.getLastRecognizerIntent();
        ParcelFileDescriptor pipe = intent.getParcelableExtra(RecognizerIntent.EXTRA_AUDIO_SOURCE);
        assertEquals("en-US", intent.getStringExtra(RecognizerIntent.EXTRA_LANGUAGE));
        assertEquals(feeds, pipe != null);
        if (feeds) {
            await("the speech in the pipe", () -> pipe.getStatSize() > 32000);
            assertTrue(Canceller.isOn);
        } else {
            await("the microphone to be lent", () -> Room.OPEN.get() == 0);
        }
        await("the service's type", () -> (service.get().getForegroundServiceType()
                & ServiceInfo.FOREGROUND_SERVICE_TYPE_MICROPHONE) != 0);
        takeFocus(); // As a recogniser does.
        recogniser.triggerOnPartialResults(results("What time is it?"));
        recogniser.triggerOnResults(new Bundle());

        assertEquals("It is noon.\n", listen.output());
        assertTrue(ScriptedModel.last(model.requests.get(0)).contains("What time is it?"));
        assertEquals(List.of("en: It is noon."), Reader.SAID);
        assertEquals(11 * Reader.SAMPLES_A_LETTER, Loudspeaker.SPEECH.get(), 8);
        assertTrue(recogniser.isDestroyed());
        await("the focus to be given up", shadowOf(audio)::getLastAbandonedAudioFocusRequest);
    }

    @Test
    public void anotherAppOrACallCutsAnAnswerShort() {
        Command listen = ask("Once upon a time there was a fox. ".repeat(400));

        await("speech", () -> Loudspeaker.SPEECH.get() > 0);
        if (feeds) {
            takeFocus();
        } else {
            audio.setMode(AudioManager.MODE_RINGTONE);
        }
        listen.status();
        assertTrue(Reader.SAID.size() < 400);
    }

    @Test
    public void aMissingVoiceIsExplained() {
        Command listen = ask("中午了。");

        listen.status();
        assertTrue(listen.printed(), listen.printed().contains("no voice for this language"));
    }

    @Test
    public void aSilencedMicrophoneIsExplained() {
        Room.silenced = true;

        Command listen = begin("listen");
        assertEquals(1, listen.status());
        assertTrue(listen.printed(), listen.printed().contains("keeps the microphone from Hob"));
    }

    @Test
    public void aCallEndsAMeeting() throws Exception {
        assumeTrue(feeds);
        model.script(ScriptedModel.say("Done."));

        Command meeting = begin("meetings", "start", "Planning");
        ShadowSpeechRecognizer recogniser = awaitRecogniser();
        meeting.output();
        assertEquals(AudioManager.AUDIOFOCUS_GAIN_TRANSIENT_EXCLUSIVE,
                shadowOf(audio).getLastAudioFocusRequest().audioFocusRequest.getFocusGain());
        audio.setMode(AudioManager.MODE_IN_CALL);
        await("the microphone to close", () -> Room.OPEN.get() == 0);
        recogniser.triggerOnResults(results("We ship on Friday."));

        await("the request for minutes", () -> !model.requests.isEmpty());
        assertTrue(ScriptedModel.last(model.requests.get(0)).contains("We ship on Friday."));
        assertFalse(call("meeting_status").getBoolean("recording"));
    }

    @Test
    public void theCoresEndClosesTheMicrophone() throws Exception {
        begin("wake", "teach");
        await("the microphone", () -> Room.OPEN.get() == 1);
        killCore();
        await("the focus to be given up", shadowOf(audio)::getLastAbandonedAudioFocusRequest);
    }
}
