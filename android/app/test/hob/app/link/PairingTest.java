package hob.app.link;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.app.AlertDialog;
import android.content.Intent;
import android.os.BatteryManager;
import android.widget.Button;
import hob.app.ScriptedModel;
import java.io.IOException;
import java.util.Map;
import org.json.JSONException;
import org.json.JSONObject;
import org.junit.Test;

public class PairingTest extends Pocket {
    private String startHub() throws IOException, JSONException {
        desk.putAll(Map.of("HOB_LISTEN", "0.0.0.0", "HOB_HUB_PORT", freePort()));
        startComputer("hub");
        return new JSONObject(onComputer("", "hub", "add", "phone", "--host", "127.0.0.1", "--json")
                .output()).getString("link");
    }

    private void join(String link) {
        open(link);
        dialog().getButton(AlertDialog.BUTTON_POSITIVE).performClick();
    }

    private void dismissFailure(String words) {
        AlertDialog dialog = dialog();
        String message = shadowOf(dialog).getMessage().toString();

        assertTrue(message, message.contains(words));
        dialog.getButton(AlertDialog.BUTTON_POSITIVE).performClick();
        awaitEmptyStage();
    }

    @Test
    public void theSchemeJoinsOnlyAfterAYes() throws Exception {
        startLink();
        String link = pairingLink();

        open(link); // Which also starts the core.
        AlertDialog dialog = dialog();
        assertTrue(shadowOf(dialog).getMessage().toString()
                .startsWith("127.0.0.1:" + desk.get("HOB_LINK_PORT")));
        Button yes = dialog.getButton(AlertDialog.BUTTON_POSITIVE);
        assertFalse(yes.isEnabled());
        await("Join to wake", yes::isEnabled);
        dialog.getButton(AlertDialog.BUTTON_NEGATIVE).performClick();
        awaitEmptyStage();
        assertFalse(status().getBoolean("joined"));
        assertTrue(onComputer("", "link", "list").output().contains("never connected"));

        open(link.replace("&fp=", "&fp=x"));
        dismissFailure("damaged");

        join(link);
        awaitToast("Joined");
        awaitEmptyStage();
        assertTrue(status().getBoolean("connected"));
    }

    @Test
    public void aHubsCodeGivesThePhoneABrain() throws Exception {
        String link = startHub();
        set("HOB_LLM_BASE_URL", null);
        set("HOB_LLM_MODEL", null);
        start();

        join(link.replaceFirst("fp=\\w+", "fp=" + "0".repeat(64)));
        lockPrompt().accept();
        dismissFailure("certificate");
        assertEquals("local", hob("config", "get", "brain").trim());

        join(link);
        lockPrompt().accept();
        awaitToast("Joined");
        context.sendStickyBroadcast(new Intent(Intent.ACTION_BATTERY_CHANGED)
                .putExtra(BatteryManager.EXTRA_PRESENT, true)
                .putExtra(BatteryManager.EXTRA_LEVEL, 37)
                .putExtra(BatteryManager.EXTRA_SCALE, 100));
        model.script(ScriptedModel.call("get_battery"), ScriptedModel.say("A third."));
        assertEquals("A third.", hob("ask", "How is my battery?").trim());
        String result = ScriptedModel.last(model.requests.get(1));
        assertTrue(result, result.matches("(?s).*percent\\W+37\\b.*"));
    }
}
