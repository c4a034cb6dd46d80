package hob.app.screen;

import static hob.app.link.Pocket.posted;
import static hob.app.link.Pocket.press;
import static org.junit.Assert.assertEquals;
import static org.robolectric.Shadows.shadowOf;

import android.app.KeyguardManager;
import android.app.Notification;
import hob.app.Command;
import hob.app.ScriptedModel;
import hob.app.link.Pocket;
import hob.app.link.Sensor;
import hob.app.link.Stage;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.json.JSONObject;
import org.junit.Test;
import org.robolectric.Robolectric;
import org.robolectric.annotation.Config;
import org.robolectric.shadows.ShadowToast;

/** Notifications and the lock, while Hob uses the screen. */
@Config(shadows = Sensor.class)
public final class AnsweringTest extends OnGlass {
    private static ScriptedModel.Step tap(String label) {
        return request -> ScriptedModel.call("tap_screen_element", "eid",
                eid(request.toString().replace("\\\\n", "\n"), label)).reply(request);
    }

    private void allowWithLock(Notification asking) throws Exception {
        Sensor.ASKED.clear();
        shadowOf(context.getSystemService(KeyguardManager.class)).setIsDeviceSecure(true);
        shadowOf(context).clearNextStartedActivities();
        press(asking, "Allow");

        var stage = Robolectric
                .buildActivity(Stage.class, shadowOf(context).getNextStartedActivity()).setup();
        Sensor sensor = await("the prompt", () -> Sensor.ASKED.stream().findFirst().orElse(null));
        assertHas(sensor.prompt.getDescription().toString(), "Pay now");
        assertEquals(List.of(), pressed);
        sensor.accept();
        await("the activity to go", stage.get()::isFinishing);
        stage.pause().stop().destroy();
    }

    @Test
    public void hubsTurnUsesThePhoneAndPaysOnlyAfterTheLock() throws Exception {
        Map<String, String> desk = Map.of("HOB_HOME", Files.createTempDirectory("hub").toString(),
                "HOB_KEYSTORE", "file", "HOB_HUB_PORT", Pocket.freePort(), "HOB_START_CHECK", "off",
                "HOB_LLM_BASE_URL", model.url(), "HOB_LLM_MODEL", "scripted");
        JSONObject invitation =
                new JSONObject(new Command(desk, "", "hub", "add", "phone", "--json").output());
        Command hub = new Command(desk, "", "hub");

        try {
            await("the hub", () -> hub.printed().startsWith("ready"));
            set("HOB_BRAIN", "hub");
            set("HOB_HUB_URL", invitation.getString("url"));
            set("HOB_HUB_TOKEN", invitation.getString("token"));
            killCore();
            app.add(button("Pay now"), ROW);
            model.script(ScriptedModel.call("get_screen_element"), tap("Pay now"),
                    ScriptedModel.say("Paid."));

            Command asking = begin("ask", "Pay the bill");
            allowWithLock(await("the approval", () -> posted("needs your approval")));
            assertHas(asking.output(), "Paid.");
            assertEquals(List.of("Pay now"), pressed);
        } finally {
            hub.process.destroyForcibly();
        }
    }

    @Test
    public void noYesCountsWhileHobTouchesTheScreen() throws Exception {
        app.add(button("Star"), ROW);
        begin("call", "ask_user", "{\"question\": \"Window seat?\", \"timeout_ms\": 300000}");
        Notification asking = await("the question", () -> posted("Hob says"));

        begin("call", "long_press_screen_element", "{\"eid\": \"" + find("Star") + "\"}");
        await("the finger", glass::isTouched);
        press(asking, "Yes");
        assertHas(await("a toast", ShadowToast::getTextOfLatestToast), "Hob is using the screen");
        assertHas(hob("approvals"), "Window seat?");
    }
}
