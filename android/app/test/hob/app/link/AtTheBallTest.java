package hob.app.link;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertTrue;

import android.view.View;
import hob.app.Command;
import hob.app.face.Overlays;
import org.json.JSONArray;
import org.junit.Test;
import org.robolectric.annotation.Config;
import org.robolectric.annotation.GraphicsMode;
import org.robolectric.shadows.ShadowSettings;

@GraphicsMode(GraphicsMode.Mode.NATIVE)
@Config(qualifiers = "w360dp-h780dp-xhdpi")
public final class AtTheBallTest extends Pocket {
    @Test
    public void allowAtTheBallWaitsForTheLock() throws Exception {
        ShadowSettings.setCanDrawOverlays(true);
        startJoined();
        Command agent = agentRuns("npm publish");
        View prompt = Overlays.expect("Hob's prompt");

        assertNotNull(Overlays.labelled(prompt, "npm publish"));
        Overlays.pass(1000);
        Overlays.photograph("ball-approval", null);
        Overlays.labelled(prompt, "Allow").performClick();
        Sensor sensor = lockPrompt();
        assertEquals(1, new JSONArray(onComputer("", "approvals", "--json").output()).length());
        sensor.accept();
        assertTrue(outcome(agent).contains("\"allow\""));
    }
}
