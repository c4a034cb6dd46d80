package hob.app.screen;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.robolectric.Shadows.shadowOf;

import android.Manifest;
import android.app.Notification;
import android.app.NotificationManager;
import android.content.ComponentName;
import android.graphics.Bitmap;
import android.graphics.Color;
import android.graphics.Rect;
import android.provider.Settings;
import android.view.View;
import android.view.accessibility.AccessibilityWindowInfo;
import android.widget.LinearLayout;
import hob.app.screen.Glass.Answer;
import hob.app.screen.Glass.Pane;
import java.util.List;
import org.junit.Test;

/** Screens that give nothing, and those that Hob keeps from itself. */
public final class BlankTest extends OnGlass {
    private static final String SERVICES = Settings.Secure.ENABLED_ACCESSIBILITY_SERVICES;
    private static final ComponentName HELPER = ComponentName.unflattenFromString(
            "com.miui.accessibility/.enhance.tb.MiuiEnhanceTBService");

    private void followHelper(Pane pane) {
        pane.answer = ScreenService.isEnabled(context, HELPER) ? Answer.TREE : Answer.BLANK_ROOT;
        Glass.MAIN.postDelayed(() -> followHelper(pane), 10);
    }

    private void notification(Pane shade, String title, String action) {
        LinearLayout row = shade.add(new LinearLayout(glass.context), 2 * ROW);

        row.setTag("com.android.systemui:id/expandableNotificationRow");
        row.setOrientation(LinearLayout.VERTICAL);
        row.setBackgroundColor(Color.BLUE);
        row.addView(label(title), Glass.WIDTH, ROW);
        row.addView(button(action), Glass.WIDTH, ROW);
    }

    private void postApproval() {
        context.getSystemService(NotificationManager.class).notify(99,
                new Notification.Builder(context, "life").setSmallIcon(android.R.drawable.ic_delete)
                        .setContentTitle("May Hob pay?").build());
    }

    @Test
    public void windowThatDrawsItselfComesWithItsPicture() throws Exception {
        glass.open("org.example.game").add(new View(glass.context), Glass.HEIGHT);

        assertHas(look(), "draws itself");
        assertNotEquals(0, glass.screenshots);
    }

    @Test
    public void withheldTreeIsNoFaultOfTheService() throws Exception {
        look();
        app.answer = Answer.BLANK_ROOT;
        shadowOf(context.getPackageManager()).addServiceIfNotPresent(HELPER);

        assertHas(look(), "keeps its elements from accessibility tools");
        assertFalse(ScreenService.isEnabled(context, HELPER));
    }

    @Test
    public void miuiHelperIsTurnedOnButNotAgainAtOnce() throws Exception {
        String before = setting(SERVICES);

        shadowOf(context.getPackageManager()).addServiceIfNotPresent(HELPER);
        shadowOf(context).grantPermissions(Manifest.permission.WRITE_SECURE_SETTINGS);
        followHelper(app);
        assertHas(look(), "|Notes|");
        assertEquals(before + ":" + HELPER.flattenToString(), setting(SERVICES));

        setting(SERVICES, before);
        assertHas(look(), "keeps its elements");
        assertEquals(before, setting(SERVICES));
    }

    @Test
    public void silenceIsStaleOnlyInAnAppThatHasAnswered() throws Exception {
        Pane stranger = glass.open("org.example.bank");

        stranger.answer = Answer.NOTHING;
        assertHas(look(), "keeps its elements");
        assertHas(look(), "org.example.bank");
        glass.close(stranger);

        look();
        app.answer = Answer.NOTHING;
        assertHas(look(), "gone stale");
    }

    @Test
    public void ownWindowsAreNeitherReadNorTouched() throws Exception {
        Pane card = glass.open(context.getPackageName());

        card.add(button("Allow"), Glass.HEIGHT);
        String seen = look();
        assertHas(seen, "own card covers");
        assertFalse(seen, seen.contains("Allow"));
        assertHas(refusal("tap_by_coordinates", "x", 500, "y", 500), "only for the person");
        assertHas(refusal("press_keys", "keys", "Enter"), "only for the person");
        assertHas(refusal("take_screenshot"), "only for the person");

        // An overlay never has the focus, and makes the app beneath look empty.
        glass.close(card);
        look();
        glass.lay(context.getPackageName(), AccessibilityWindowInfo.TYPE_SYSTEM, card.bounds);
        app.answer = Answer.OCCLUDED;
        assertHas(look(), "own card covers");
        assertEquals(List.of(), glass.touches);
    }

    @Test
    public void ownNotificationIsKeptInTheShade() throws Exception {
        Pane shade = glass.lay("com.android.systemui", AccessibilityWindowInfo.TYPE_SYSTEM,
                app.bounds);

        postApproval();
        glass.focused = shade;
        notification(shade, "May Hob pay?", "Allow");
        notification(shade, "Lunch?", "Mark as read");

        String seen = look();
        assertFalse(seen, seen.contains("Allow") || seen.contains("pay"));
        assertHas(refusal("tap_by_coordinates", "x", 500, "y", 125), "only for the person");
        assertFalse(call("read_text").toString().contains("pay"));

        Bitmap picture = ScreenTest.decode(call("take_screenshot", "grid", false));
        assertNotEquals(Color.BLUE, picture.getPixel(400, 80));
        assertEquals(Color.BLUE, picture.getPixel(400, 290));
        call("tap_screen_element", "eid", eid(seen, "Mark as read"));
        assertEquals(List.of("Mark as read"), pressed);
    }

    @Test
    public void ownNotificationThatPopsUpIsNotTapped() throws Exception {
        look();
        postApproval();
        notification(glass.lay("com.android.systemui", AccessibilityWindowInfo.TYPE_SYSTEM,
                new Rect(0, 0, Glass.WIDTH, 2 * ROW)), "May Hob pay?", "Allow");

        assertHas(refusal("tap_by_coordinates", "x", 500, "y", 125), "only for the person");
        assertEquals(List.of(), glass.touches);
    }

    @Test
    public void ownPageInSettingsCanOnlyBeLeft() throws Exception {
        Pane info = glass.open("com.android.settings");

        label(info, "Hob");
        info.add(button("Force stop"), ROW);
        assertFalse(look().contains("Force stop"));
        assertHas(refusal("tap_by_coordinates", "x", 500, "y", 125), "about Hob");
        assertHas(refusal("take_screenshot"), "about Hob");
        call("system_action", "action", "back");
        assertEquals(List.of(), pressed);
    }
}
