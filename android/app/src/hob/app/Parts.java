package hob.app;

import android.content.Context;
import java.util.LinkedHashMap;
import java.util.Map;

/** The table of the shell's parts, by the word before the dot of their messages. */
final class Parts {
    private Parts() {
    }

    static Map<String, Part> make(Context context) {
        Map<String, Part> parts = new LinkedHashMap<>();

        return parts;
    }
}
