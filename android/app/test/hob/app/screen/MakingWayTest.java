package hob.app.screen;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import android.app.Activity;
import android.graphics.Rect;
import android.os.SystemClock;
import android.view.View;
import android.view.ViewGroup;
import android.webkit.WebView;
import hob.app.Command;
import hob.app.Json;
import hob.app.face.CardActivity;
import hob.app.face.Overlays;
import java.util.ArrayList;
import java.util.List;
import org.junit.Test;
import org.robolectric.Robolectric;
import org.robolectric.annotation.Config;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowActivity;
import org.robolectric.shadows.ShadowSettings;

/** The ball and the card get out of the way of Hob's own hands. */
@Config(shadows = MakingWayTest.Task.class)
public final class MakingWayTest extends OnGlass {
    @Implements(Activity.class)
    public static final class Task extends ShadowActivity {
        public boolean isBehind;

        @Implementation
        protected boolean moveTaskToBack(boolean nonRoot) {
            isBehind = true;
            return true;
        }
    }

    @Test
    public void gesturePassesThroughTheBallAndTheGlow() throws Exception {
        List<Boolean> passed = new ArrayList<>();

        ShadowSettings.setCanDrawOverlays(true);
        killCore();
        Rect ball = Overlays.place(Overlays.expect("Hob"));
        app.add(new View(glass.context), Glass.HEIGHT - ROW).setOnTouchListener((view, event) ->
                passed.add(Overlays.letsThrough(ball.centerX(), ball.centerY())
                        && Overlays.letsThrough(ball.right - 1, ball.top)
                        && Overlays.letsThrough(1, 1)));
        assertFalse(Overlays.letsThrough(ball.centerX(), ball.centerY()));

        look();
        call("tap_by_coordinates", "x", 1000 * ball.centerX() / Glass.WIDTH,
                "y", 1000 * ball.centerY() / Glass.HEIGHT);
        assertEquals(List.of(true, true), passed);
        await("the ball to take touches again", () ->
                !Overlays.letsThrough(ball.centerX(), ball.centerY()));
    }

    @Test
    public void cardFoldsAndTheTapWaitsUntilItHasGone() throws Exception {
        app.add(button("Save"), ROW);
        String save = find("Save");

        try (var card = Robolectric.buildActivity(CardActivity.class,
                CardActivity.intent(context, null)).setup()) {
            ViewGroup content = card.get().findViewById(android.R.id.content);

            await("the card", () -> content.getChildAt(0) instanceof WebView);
            Command tap = begin("call", "tap_screen_element", Json.of("eid", save).toString());
            await("the fold", () -> Shadow.<Task>extract(card.get()).isBehind);

            long until = SystemClock.uptimeMillis() + 300;
            await("a slow phone", () -> SystemClock.uptimeMillis() > until);
            assertTrue(glass.touches.isEmpty());
            card.pause().stop();
            tap.output();
            assertEquals(List.of("Save"), pressed);
        }
    }
}
