package hob.app.device;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.content.Intent;
import hob.app.AppTest;
import hob.app.Command;
import hob.app.Json;
import org.json.JSONException;
import org.json.JSONObject;
import org.junit.Before;
import org.robolectric.shadows.ShadowSettings;

/** What the tests of this package share. */
public abstract class DeviceCase extends AppTest {
    @Before
    public final void letHobOpenScreens() {
        ShadowSettings.setCanDrawOverlays(true);
    }

    static void assertHas(String text, String part) {
        assertTrue(text, text.contains(part));
    }

    /** The members are keys and values in turn. */
    static void assertMembers(JSONObject object, Object... members) {
        for (int i = 0; i < members.length; i += 2) {
            assertEquals(members[i] + " of " + object, String.valueOf(members[i + 1]),
                    String.valueOf(object.opt((String) members[i])));
        }
    }

    static JSONObject result(Command call) throws JSONException {
        return new JSONObject(call.output());
    }

    final Command beginCall(String tool, Object... arguments) {
        return begin("call", tool, Json.of(arguments).toString());
    }

    final void grant(String... names) {
        for (String name : names) {
            shadowOf(context).grantPermissions("android.permission." + name);
        }
    }

    final Intent nextActivity() {
        return await("an activity", () -> shadowOf(context).getNextStartedActivity());
    }
}
