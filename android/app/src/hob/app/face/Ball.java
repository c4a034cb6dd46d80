package hob.app.face;

import android.content.Context;
import android.content.SharedPreferences;
import android.graphics.Rect;
import android.os.Bundle;
import android.view.View;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityNodeInfo.AccessibilityAction;
import hob.app.Json;
import org.json.JSONObject;

/** The ball itself: where the person has put it, and what they do to it, by finger or TalkBack. */
final class Ball extends View.AccessibilityDelegate
        implements Grip.Listener, View.OnClickListener, View.OnLongClickListener {
    static final int SIDE_DP = 96;

    final Pane pane;
    private final Sprite sprite;
    private final SharedPreferences memory;
    private final Runnable onMoved;
    private final Rect range = new Rect();
    private JSONObject actions = new JSONObject();
    private int draggedX;
    private int draggedY;

    Ball(Context context, Runnable onMoved) {
        this.onMoved = onMoved;
        memory = context.getSharedPreferences("ball", Context.MODE_PRIVATE);
        sprite = new Sprite(context);
        sprite.setOnTouchListener(new Grip(sprite, this));
        sprite.setOnClickListener(this);
        sprite.setOnLongClickListener(this);
        sprite.setAccessibilityDelegate(this);
        pane = new Pane("Hob", Pane.Kind.CONTROL, sprite);
    }

    void wear(JSONObject face) {
        actions = face.optJSONObject("actions");
        sprite.wear(face);
    }

    /** Its place is kept in parts of the area, which outlast a turn of the phone. */
    Rect placeIn(Rect area) {
        int side = Style.dp(sprite.getContext(), SIDE_DP);

        range.set(area.left, area.top, area.right - side, area.bottom - side);

        int x = range.left + Math.round(across() * range.width());
        int y = range.top + Math.round(down() * range.height());
        return new Rect(x, y, x + side, y + side);
    }

    private static float shifted(float part, int pixels, int length) {
        return Math.max(0, Math.min(1, part + (float) pixels / Math.max(1, length)));
    }

    private float across() {
        return shifted(memory.getFloat("across", 1), draggedX, range.width());
    }

    private float down() {
        return shifted(memory.getFloat("down", 0.4f), draggedY, range.height());
    }

    @Override
    public void onClick(View view) {
        Stage.say(Json.of("op", "listen"));
    }

    @Override
    public boolean onLongClick(View view) {
        Stage.say(Json.of("op", "card"));
        return true;
    }

    @Override
    public void stop() {
        Stage.say(Json.of("op", "stop"));
    }

    @Override
    public void drag(int dx, int dy) {
        draggedX = dx;
        draggedY = dy;
        onMoved.run();
    }

    @Override
    public void drop() {
        memory.edit().putFloat("across", across()).putFloat("down", down()).apply();
        drag(0, 0);
        Stage.say(Json.of("op", "touch"));
    }

    @Override
    public void flick(int step) {
        drag(0, 0);
        Stage.say(Json.of("op", "look", "step", step));
    }

    @Override
    public void onInitializeAccessibilityNodeInfo(View host, AccessibilityNodeInfo node) {
        super.onInitializeAccessibilityNodeInfo(host, node);
        node.addAction(new AccessibilityAction(
                AccessibilityNodeInfo.ACTION_CLICK, actions.optString("listen")));
        node.addAction(new AccessibilityAction(
                AccessibilityNodeInfo.ACTION_LONG_CLICK, actions.optString("card")));
        node.addAction(new AccessibilityAction(
                AccessibilityNodeInfo.ACTION_DISMISS, actions.optString("stop")));
    }

    @Override
    public boolean performAccessibilityAction(View host, int action, Bundle arguments) {
        if (action != AccessibilityNodeInfo.ACTION_DISMISS) {
            return super.performAccessibilityAction(host, action, arguments);
        }
        stop();
        return true;
    }
}
