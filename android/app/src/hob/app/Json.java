package hob.app;

import org.json.JSONException;
import org.json.JSONObject;

/** A short form for org.json. */
public final class Json {
    private Json() {
    }

    /** From keys and values in turn. A null value is left out. */
    public static JSONObject of(Object... members) {
        JSONObject object = new JSONObject();

        try {
            for (int i = 0; i < members.length; i += 2) {
                object.put((String) members[i], members[i + 1]);
            }
        } catch (JSONException notFinite) {
            throw new IllegalArgumentException(notFinite);
        }
        return object;
    }
}
