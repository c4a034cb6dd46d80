package hob.app;

import android.content.Context;
import hob.app.device.AlarmPart;
import hob.app.device.CameraPart;
import hob.app.device.DevicePart;
import hob.app.device.ShadePart;
import hob.app.dog.Dog;
import hob.app.face.Face;
import hob.app.link.Link;
import hob.app.link.Lock;
import hob.app.link.Notices;
import hob.app.screen.ScreenPart;
import hob.app.system.KeysPart;
import hob.app.system.SystemPart;
import hob.app.voice.Sound;
import hob.app.voice.Speech;
import java.util.LinkedHashMap;
import java.util.Map;

/** The table of the shell's parts, by the word before the dot of their messages. */
final class Parts {
    private Parts() {
    }

    static Map<String, Part> make(Context context) {
        Map<String, Part> parts = new LinkedHashMap<>();

        parts.put("screen", new ScreenPart(context));
        parts.put("system", new SystemPart(context));
        parts.put("keys", new KeysPart());
        parts.put("device", new DevicePart(context));
        parts.put("shade", new ShadePart(context));
        parts.put("camera", new CameraPart(context));
        parts.put("alarm", new AlarmPart(context));
        parts.put("notice", new Notices(context));
        parts.put("lock", new Lock(context));
        parts.put("link", new Link(context));
        parts.put("face", new Face(context));

        Sound sound = new Sound(context);
        parts.put("audio", sound);
        parts.put("speech", new Speech(context, sound));
        parts.put("dog", new Dog(context));
        return parts;
    }
}
