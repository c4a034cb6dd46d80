package hob.app.face;

import android.content.Context;
import android.graphics.Insets;
import android.graphics.Rect;
import android.hardware.display.DisplayManager;
import android.view.Display;
import android.view.View;
import android.view.View.MeasureSpec;
import android.view.WindowInsets;
import android.view.WindowManager;
import android.view.WindowMetrics;
import org.json.JSONObject;

/** All the overlays, and where each stands so that none covers another. */
final class Scenery implements Runnable {
    private static final int WIDEST_DP = 420;
    private static final int WIDEST_CHIP_DP = 240;
    /** It is kept free, or the ball would jump when a chip comes. */
    private static final int CHIP_ROOM_DP = 36;
    private static final int GAP_DP = 4;

    final Prompts prompts;
    private final Context context;
    private final Ball ball;
    private final Signs signs;
    private final Glow glow;
    private final Pane prompt;
    private JSONObject face = new JSONObject();
    private Style style;
    private boolean hasSubtitle;
    private boolean hasChip;
    private boolean isWanted;
    private boolean isCardUp;
    private int aside;

    Scenery(Context app) {
        Display display = app.getSystemService(DisplayManager.class)
                .getDisplay(Display.DEFAULT_DISPLAY);

        context = app.createDisplayContext(display)
                .createWindowContext(WindowManager.LayoutParams.TYPE_APPLICATION_OVERLAY, null);
        context.setTheme(android.R.style.Theme_DeviceDefault_DayNight);
        style = new Style(context, "auto");
        ball = new Ball(context, this);
        signs = new Signs(context);
        glow = new Glow(context);
        prompts = new Prompts(context, this);
        prompt = new Pane("Hob's prompt", Pane.Kind.PROMPT, prompts);
    }

    void wear(JSONObject next) {
        face = next;
        style = new Style(context, face.optString("theme"));
        hasChip = signs.writeChip(style, face.optJSONObject("chip"));
        ball.wear(face);
    }

    void caption(JSONObject caption) {
        hasSubtitle = signs.writeSubtitle(style, caption);
    }

    /** The card shows all that the ball would, and must not be covered. */
    void arrange(boolean wanted, boolean cardIsUp, int flags) {
        isWanted = wanted;
        isCardUp = cardIsUp;
        aside = flags;
        prompts.setDeaf((flags & Face.DEAF) != 0);
        run();
    }

    /** Clear of the system's bars, the cut-out and the glow. */
    private Rect areaOf(WindowMetrics screen) {
        Insets bars = screen.getWindowInsets().getInsetsIgnoringVisibility(
                WindowInsets.Type.systemBars() | WindowInsets.Type.displayCutout());
        int rim = Style.dp(context, Glow.DEPTH_DP);

        return new Rect(Math.max(rim, bars.left), Math.max(rim, bars.top),
                screen.getBounds().width() - Math.max(rim, bars.right),
                screen.getBounds().height() - Math.max(rim, bars.bottom));
    }

    private static Rect measure(View view, int widthMode, int width, int height) {
        view.measure(MeasureSpec.makeMeasureSpec(width, widthMode),
                MeasureSpec.makeMeasureSpec(Math.max(0, height), MeasureSpec.AT_MOST));
        return new Rect(0, 0, view.getMeasuredWidth(), view.getMeasuredHeight());
    }

    /** As nearly centred on the ball as the area allows. */
    private static Rect hang(Rect size, Rect ball, int top, Rect area) {
        size.offsetTo(
                Math.max(area.left, Math.min(area.right - size.width(),
                        ball.centerX() - size.width() / 2)),
                Math.max(area.top, Math.min(area.bottom - size.height(), top)));
        return size;
    }

    /** Above or below, wherever there is more room. It keeps to that room unless it is a prompt. */
    private Rect beside(Pane pane, Rect taken, Rect area) {
        int gap = Style.dp(context, GAP_DP);
        int above = taken.top - gap - area.top;
        int below = area.bottom - gap - taken.bottom;
        int room = Math.max(above, below);
        int width = Math.min(area.width(), Style.dp(context, WIDEST_DP));
        Rect size = pane == prompt
                ? measure(pane.view, MeasureSpec.EXACTLY, width,
                        area.width() > area.height() ? area.height() : room)
                : measure(pane.view, MeasureSpec.AT_MOST, width, room);

        return hang(size, taken,
                above > below ? taken.top - gap - size.height() : taken.bottom + gap, area);
    }

    @Override
    public void run() {
        WindowMetrics screen =
                context.getSystemService(WindowManager.class).getCurrentWindowMetrics();
        Rect area = areaOf(screen);
        boolean shows = isWanted && !isCardUp;
        boolean asks = prompts.showFirst(style);
        Rect chip = !hasChip ? new Rect() : measure(signs.chip.view, MeasureSpec.AT_MOST,
                Style.dp(context, WIDEST_CHIP_DP), area.height());
        int footing = Math.max(chip.height(), Style.dp(context, CHIP_ROOM_DP));
        Rect body = ball.placeIn(new Rect(area.left, area.top, area.right, area.bottom - footing));
        Rect taken = new Rect(body.left, body.top, body.right, body.bottom + chip.height());

        glow.put(isWanted && face.optBoolean("busy"), screen.getBounds(), aside);
        ball.pane.put(shows && !face.optBoolean("hidden", true) ? body : null, aside);
        signs.chip.put(shows && hasChip ? hang(chip, body, body.bottom, area) : null, aside);
        signs.subtitle.put(
                shows && hasSubtitle && !asks ? beside(signs.subtitle, taken, area) : null, aside);
        prompt.put(shows && asks ? beside(prompt, taken, area) : null, aside);
    }
}
