package hob.app.voice;

import android.content.Context;
import android.os.Build;
import android.os.CancellationSignal;
import hob.app.Json;
import hob.app.Part;
import hob.app.Refusal;
import java.util.Locale;
import org.json.JSONException;
import org.json.JSONObject;

/** The messages "speech.*". */
public final class Speech extends Part {
    private final Context context;
    private final Sound sound;
    private final Synthesiser synthesiser;
    private Recognition recognition;

    public Speech(Context context, Sound sound) {
        this.context = context;
        this.sound = sound;
        synthesiser = new Synthesiser(context);
    }

    /** The person's own variety of that language, such as British English. */
    static Locale localeOf(String language) {
        Locale own = Locale.getDefault();

        if (language.isEmpty() || own.getLanguage().equals(language)) {
            // Engines do not know tags with a script, such as zh-Hans-CN.
            return new Locale.Builder().setLanguage(own.getLanguage())
                    .setRegion(own.getCountry()).build();
        }
        return language.equals("zh") ? Locale.SIMPLIFIED_CHINESE : Locale.US;
    }

    @Override
    public Object serve(String method, JSONObject params, CancellationSignal cancel)
            throws Refusal, JSONException, InterruptedException {
        switch (method) {
            case "speech.recogniser":
                return Json.of("present", Recognition.isPossible(context),
                        "takes_sound", Build.VERSION.SDK_INT >= 33);
            case "speech.voice":
                return Json.of("engine",
                        synthesiser.prepare(localeOf(params.getString("language"))));
            case "speech.speak":
                synthesiser.speak(params);
                return null;
            default:
                return super.serve(method, params, cancel);
        }
    }

    @Override
    public void hear(String kind, JSONObject data) throws JSONException {
        if (kind.equals("speech.listen")) {
            boolean fed = data.getBoolean("fed");

            sound.makeRoom(true, !fed);
            recognition = new Recognition(data.getLong("id"));
            recognition.start(context, localeOf(data.optString("language")), fed);
        } else if (kind.equals("speech.feed")) {
            recognition.feed(Json.bytes(data, "pcm"));
        } else if (kind.equals("speech.finish")) {
            recognition.finish();
        } else {
            close();
        }
    }

    @Override
    public void coreEnded() {
        close();
        synthesiser.shutDown();
    }

    private void close() {
        if (recognition != null) {
            recognition.close();
        }
        recognition = null;
        sound.makeRoom(false, false);
    }
}
