package hob.app.screen;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.accessibilityservice.AccessibilityService;
import android.app.KeyguardManager;
import android.graphics.Bitmap;
import android.graphics.BitmapFactory;
import android.graphics.Color;
import android.graphics.Rect;
import android.provider.Settings;
import android.util.Base64;
import android.view.MotionEvent;
import android.view.accessibility.AccessibilityWindowInfo;
import android.widget.EditText;
import android.widget.LinearLayout;
import android.widget.ScrollView;
import hob.app.Command;
import hob.app.Json;
import hob.app.ScriptedModel;
import java.util.List;
import org.json.JSONObject;
import org.junit.Test;

public final class ScreenTest extends OnGlass {
    static Bitmap decode(JSONObject shot) throws Exception {
        byte[] png = Base64.decode(shot.getString("png_base64"), Base64.DEFAULT);

        return BitmapFactory.decodeByteArray(png, 0, png.length);
    }

    private static ScriptedModel.Step on(String label, String tool, String text) {
        return request -> ScriptedModel.call(tool, "text", text, "eid",
                eid(request.toString().replace("\\\\n", "\n"), label)).reply(request);
    }

    @Test
    public void turnReadsTapsAndTypes() throws Exception {
        EditText title = field("Title", 0);

        app.add(button("Star"), ROW);
        model.script(ScriptedModel.call("get_screen_element"),
                on("Title", "type_text", "Milk, 牛奶 🥛"), on("Star", "tap_screen_element", null),
                ScriptedModel.say("Starred."));

        assertHas(hob("ask", "Note milk and star it"), "Starred.");
        assertEquals("Milk, 牛奶 🥛", title.getText().toString());
        assertEquals(List.of("Star"), pressed);
        assertHas(model.requests.get(0).toString(), "an Android phone");
    }

    @Test
    public void gesturesReachViews() throws Exception {
        ScrollView list = new ScrollView(glass.context);
        LinearLayout rows = new LinearLayout(glass.context);

        app.add(button("Star"), ROW);
        rows.setOrientation(LinearLayout.VERTICAL);
        for (int row = 0; row < 40; row++) {
            rows.addView(label("Row " + row), Glass.WIDTH, ROW);
        }
        app.add(list, 10 * ROW).addView(rows);

        call("long_press_screen_element", "eid", find("Star"));
        call("tap_by_coordinates", "x", 500, "y", 125, "clicks", 2);
        assertEquals(List.of("held Star", "Star", "Star"), pressed);

        // Three notches are 600 pixels, less the slop. A fling would go on.
        call("scroll", "direction", "down", "amount", 3);
        look();
        assertEquals(600, list.getScrollY(), 60);

        call("system_action", "action", "notifications");
        assertEquals(List.of(AccessibilityService.GLOBAL_ACTION_NOTIFICATIONS),
                shadowOf((AccessibilityService) screen.get()).getGlobalActionsPerformed());
    }

    @Test
    public void dragPicksUpFirstWithOneFinger() throws Exception {
        app.add(button("Star"), ROW);
        call("drag", "from_eid", find("Star"), "to_x", 500, "to_y", 750);

        assertEquals(List.of("held Star"), pressed);
        assertEquals(1, glass.touches(MotionEvent.ACTION_DOWN).size());
        assertEquals(MotionEvent.ACTION_UP, glass.last().getAction());
        assertEquals(1800, glass.last().getY(), 2);
    }

    @Test
    public void stopLiftsTheFingerWithoutClicking() throws Exception {
        app.add(button("Star"), ROW).setOnLongClickListener(null);

        look();
        Command hold = begin("call", "long_press_by_coordinates",
                Json.of("x", 500, "y", 125, "duration_ms", 30000).toString());
        await("the finger", () -> glass.isTouched() || !hold.process.isAlive());
        assertTrue(hold.printed(), glass.isTouched());
        hob("stop");
        hold.status();
        await("its lifting", () -> !glass.isTouched());
        assertEquals(MotionEvent.ACTION_CANCEL, glass.last().getAction());
        assertEquals(List.of(), pressed);
    }

    @Test
    public void keyboardAndBarsAreNotTouchedByMistake() throws Exception {
        app.add(button("Star"), ROW);
        glass.lay("org.example.keys", AccessibilityWindowInfo.TYPE_INPUT_METHOD,
                new Rect(0, 1600, Glass.WIDTH, Glass.HEIGHT));
        label(glass.lay("com.android.systemui", AccessibilityWindowInfo.TYPE_SYSTEM,
                new Rect(0, 0, Glass.WIDTH, 2 * ROW)), "A call");

        assertHas(refusal("tap_screen_element", "eid", find("Star")), "Another window lies over");
        assertHas(refusal("tap_by_coordinates", "x", 900, "y", 950), "on-screen keyboard");
        assertEquals(List.of(), glass.touches);
    }

    @Test
    public void picturesWaitTheirTurnAndSecureWindowsAreNamed() throws Exception {
        label(app, "").setBackgroundColor(Color.RED);
        glass.screenshotsTooSoon = 2;

        Bitmap picture = decode(call("take_screenshot", "grid", false));
        assertEquals(1280, picture.getHeight());
        assertEquals(Color.RED, picture.getPixel(250, 190));
        assertEquals(Color.WHITE, picture.getPixel(250, 700));

        app = glass.open("org.example.bank");
        app.secure = true;
        assertHas(refusal("take_screenshot"), "forbids screenshots");
        assertHas(look(), "Do not tap blindly");
    }

    @Test
    public void lockedPhoneIsLeftAlone() throws Exception {
        shadowOf(context.getSystemService(KeyguardManager.class)).setKeyguardLocked(true);

        String seen = look();
        assertHas(seen, "Ask the person to unlock it");
        assertFalse(seen, seen.contains("Notes"));
        assertHas(refusal("system_action", "action", "home"), "locked");
        assertHas(refusal("take_screenshot"), "locked");
    }

    @Test
    public void serviceThatGoesIsNamedAndComesBack() throws Exception {
        app.add(button("Star"), ROW).setOnTouchListener((view, event) -> {
            unbind();
            return false;
        });
        assertHas(refusal("tap_screen_element", "eid", find("Star")), "while it was in use");
        assertHas(refusal("get_screen_element"), "off and on again");

        setting(Settings.Secure.ENABLED_ACCESSIBILITY_SERVICES, "");
        assertHas(refusal("get_screen_element"), "service is off");

        bind();
        assertTrue(look().contains("Star"));
    }
}
