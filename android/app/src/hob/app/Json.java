package hob.app;

import java.util.Base64;
import org.json.JSONException;
import org.json.JSONObject;

/** A short form for org.json. */
public final class Json {
    private Json() {
    }

    /** From keys and values in turn. A null value is left out, and bytes go in Base64. */
    public static JSONObject of(Object... members) {
        JSONObject object = new JSONObject();

        try {
            for (int i = 0; i < members.length; i += 2) {
                Object value = members[i + 1];

                object.put((String) members[i], value instanceof byte[]
                        ? Base64.getEncoder().encodeToString((byte[]) value) : value);
            }
        } catch (JSONException notFinite) {
            throw new IllegalArgumentException(notFinite);
        }
        return object;
    }

    public static byte[] bytes(JSONObject object, String key) throws JSONException {
        return Base64.getDecoder().decode(object.getString(key));
    }
}
