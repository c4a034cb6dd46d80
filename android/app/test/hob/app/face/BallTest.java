package hob.app.face;

import static hob.app.face.Overlays.expect;
import static hob.app.face.Overlays.labelled;
import static hob.app.face.Overlays.place;
import static hob.app.face.Overlays.stroke;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.content.Intent;
import android.graphics.Bitmap;
import android.graphics.BitmapFactory;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.Rect;
import android.util.Base64;
import android.view.View;
import android.view.WindowManager.LayoutParams;
import android.widget.ImageView;
import hob.app.AppTest;
import hob.app.Command;
import hob.app.Json;
import hob.app.R;
import hob.app.Refusal;
import hob.app.ScriptedModel;
import org.junit.Before;
import org.junit.Test;
import org.robolectric.annotation.Config;
import org.robolectric.annotation.GraphicsMode;
import org.robolectric.shadows.ShadowSettings;

@GraphicsMode(GraphicsMode.Mode.NATIVE)
@Config(qualifiers = "w360dp-h780dp-xhdpi")
public final class BallTest extends AppTest {
    private static final String ASKING = "{\"question\": \"Tea?\", \"buttons\": [\"Yes\", \"No\"],"
            + " \"timeout_ms\": 600000}";

    @Before
    public void allow() {
        ShadowSettings.setCanDrawOverlays(true);
    }

    private static Bitmap picture(View view) {
        Bitmap picture =
                Bitmap.createBitmap(view.getWidth(), view.getHeight(), Bitmap.Config.ARGB_8888);

        view.draw(new Canvas(picture));
        return picture;
    }

    @Test
    public void gesturesMoveItChangeItAndOpenTheCard() throws Exception {
        start();
        View ball = expect("Hob");
        Rect before = place(ball);

        stroke(ball, -300, 200, 400);
        before.offset(-300, 200);
        assertEquals(before, place(ball));
        stroke(ball, -120, 0, 100);
        await("the next look", () -> hob("config", "get", "ball").trim().equals("ember"));
        assertEquals(before, place(ball));

        killCore();
        assertEquals(before, place(expect("Hob")));
        stroke(ball, 0, 0, 700);
        Intent card = await("the card", () -> shadowOf(context).getNextStartedActivity());
        assertEquals(CardActivity.class.getName(), card.getComponent().getClassName());
    }

    @Test
    public void threeTapsStopATaskThatGlows() throws Exception {
        start();
        model.script(ScriptedModel.call("ask_user", "question", "Which train?",
                "timeout_ms", 600000));
        Command task = begin("ask", "Book a train");

        expect("Hob's prompt");
        expect("Hob's glow");
        Overlays.photograph("ball-task", null);
        for (int i = 0; i < 3; i++) {
            stroke(expect("Hob"), 0, 0, 20);
        }
        assertNotEquals(0, task.status());
        assertTrue(task.printed(), task.printed().contains("tapped the ball three times"));
        await("the glow's end", () -> Overlays.find("Hob's glow") == null);
    }

    @Test
    public void promptIgnoresAnEarlyTapAndNeverTakesTheKeyboard() throws Exception {
        start();
        Command asking = begin("call", "ask_user", ASKING);
        View prompt = expect("Hob's prompt");

        labelled(prompt, "Yes").performClick();
        Overlays.pass(Prompts.WAKING_MS);
        Overlays.photograph("ball-question", null);
        assertFalse(Rect.intersects(place(prompt), place(expect("Hob"))));
        for (View window : Overlays.all()) {
            assertNotEquals(0, Overlays.layout(window).flags & LayoutParams.FLAG_NOT_FOCUSABLE);
        }
        labelled(prompt, "No").performClick();
        assertTrue(asking.output(), asking.output().contains("\"No\""));
        await("the prompt's end", () -> Overlays.find("Hob's prompt") == null);
    }

    @Test
    public void answerIsASubtitleThatTouchesPassThrough() throws Exception {
        set("HOB_MUTE", "on");
        set("HOB_THEME", "dark");
        start();
        model.script(ScriptedModel.say("The next train leaves at ten past four. 四点十分。"));
        hob("ask", "When is the train?");
        Rect subtitle = place(expect("Hob's subtitle"));

        Overlays.photograph("ball-subtitle", null);
        assertTrue(Overlays.letsThrough(subtitle.centerX(), subtitle.centerY()));
        assertFalse(Rect.intersects(subtitle, place(expect("Hob's chip"))));
    }

    @Test
    public void itComesOnceAndroidAllowsIt() {
        ShadowSettings.setCanDrawOverlays(false);
        start();
        hob("todos");
        assertNull(Overlays.find("Hob"));
        ShadowSettings.setCanDrawOverlays(true);
        Face.latest().stage.onOpChanged(null, null);
        expect("Hob");
        hob("config", "set", "show_ball", "never");
        await("the ball's end", () -> Overlays.find("Hob") == null);
    }

    @Test
    public void thinkingMovesAndSleepIsStill() {
        Sprite sprite = new Sprite(context);

        sprite.layout(0, 0, 192, 192);
        for (String mood : new String[] {"thinking", "sleeping"}) {
            boolean sleeps = mood.equals("sleeping");

            sprite.wear(Json.of("look", "wisp", "mood", mood, "outfit", "bow", "asleep", sleeps));
            Bitmap first = picture(sprite);
            Overlays.pass(500);
            assertEquals(255, Color.alpha(first.getPixel(96, 120)));
            assertEquals(sleeps, first.sameAs(picture(sprite)));
        }
    }

    @Test
    public void portraitsComeInRows() throws Exception {
        String[][] rows = {
            {"hob,ember,moss,pebble,wisp,magpie", "wave", "none"},
            {"moss", "listening,holding,thinking,celebrate,failed,sleeping", "scarf"},
            {"magpie", "happy", "crown,sunglasses,witchHat,bunnyEars,pumpkin,beanie"},
        };
        Bitmap sheet = Bitmap.createBitmap(720, 1560, Bitmap.Config.ARGB_8888);
        Canvas canvas = new Canvas(sheet);

        for (String[] row : rows) {
            byte[] png = Base64.decode(Portraits.paint(context, Json.of("size", 120, "look", row[0],
                    "mood", row[1], "outfit", row[2])).getString("png"), 0);
            Bitmap picture = BitmapFactory.decodeByteArray(png, 0, png.length);

            assertEquals(720, picture.getWidth());
            assertEquals(255, Color.alpha(picture.getPixel(660, 80)));
            canvas.drawBitmap(picture, 0, 0, null);
            canvas.translate(0, 130);
        }
        assertThrows(Refusal.class, () -> Portraits.paint(context,
                Json.of("size", 16, "look", "hob", "mood", "smug", "outfit", "none")));

        ImageView view = new ImageView(context);
        var icon = context.getDrawable(R.mipmap.hob);
        icon.setBounds(200, 50, 500, 350);
        icon.draw(canvas);
        view.setImageBitmap(sheet);
        view.layout(0, 0, 720, 1560);
        Overlays.photograph("ball-portraits", view);
    }
}
