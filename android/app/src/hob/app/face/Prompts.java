package hob.app.face;

import android.content.Context;
import android.os.SystemClock;
import android.text.format.DateUtils;
import android.view.Gravity;
import android.view.View;
import android.widget.Button;
import android.widget.FrameLayout;
import android.widget.LinearLayout;
import android.widget.ScrollView;
import android.widget.TextView;
import java.util.LinkedHashMap;
import java.util.Map;
import org.json.JSONArray;
import org.json.JSONObject;

/** The questions that wait, one at a time and oldest first, as the core has worded them. */
final class Prompts extends FrameLayout implements View.OnClickListener, Runnable {
    /** A tap that was meant for the app beneath must not answer. */
    static final int WAKING_MS = 700;

    private static final int ROW_CHARS = 24;

    private final Map<String, JSONObject> queue = new LinkedHashMap<>();
    private final Runnable onPutOff;
    private JSONObject shown;
    private TextView status;
    private LinearLayout buttons;
    private long wakesAt;
    private boolean isDeaf;

    Prompts(Context context, Runnable onPutOff) {
        super(context);
        this.onPutOff = onPutOff;
    }

    void add(JSONObject prompt) {
        queue.put(prompt.optString("id"), prompt);
    }

    void remove(JSONObject prompt) {
        queue.remove(prompt.optString("id"));
    }

    void clear() {
        queue.clear();
    }

    /** While Hob's own input is on its way. */
    void setDeaf(boolean deaf) {
        if (deaf != isDeaf) {
            isDeaf = deaf;
            doze();
        }
    }

    /** Returns whether there is one to show. */
    boolean showFirst(Style style) {
        JSONObject first = queue.isEmpty() ? null : queue.values().iterator().next();

        if (first != shown) {
            shown = first;
            removeAllViews();
            if (first != null) {
                addView(build(style));
            }
            doze();
        }
        return first != null;
    }

    private View build(Style style) {
        LinearLayout sheet = style.stack(LinearLayout.VERTICAL);
        LinearLayout matter = style.stack(LinearLayout.VERTICAL);
        ScrollView scroller = new ScrollView(getContext());
        JSONArray lines = shown.optJSONArray("lines");

        for (int i = 0; i < lines.length(); i++) {
            JSONObject line = lines.optJSONObject(i);

            matter.addView(style.text(line.optString("style"), line.optString("text")));
        }
        scroller.addView(matter);
        scroller.setScrollbarFadingEnabled(false);
        style.sheet(sheet, 14, 12);
        sheet.addView(heading(style));
        sheet.addView(scroller, new LinearLayout.LayoutParams(
                LayoutParams.MATCH_PARENT, LayoutParams.WRAP_CONTENT, 1));
        buttons = buttons(style, shown.optJSONArray("buttons"));
        /* A list of choices may be taller than the screen. */
        (buttons.getOrientation() == LinearLayout.VERTICAL ? matter : sheet).addView(buttons);
        return sheet;
    }

    private View heading(Style style) {
        LinearLayout row = style.stack(LinearLayout.HORIZONTAL);
        Button later = style.button("quiet", shown.optString("later"));

        status = style.text("soft", "");
        later.setOnClickListener(this);
        row.setGravity(Gravity.CENTER_VERTICAL);
        row.addView(style.text("title", shown.optString("title")),
                new LinearLayout.LayoutParams(0, LayoutParams.WRAP_CONTENT, 1));
        row.addView(status);
        row.addView(later);
        return row;
    }

    private LinearLayout buttons(Style style, JSONArray all) {
        boolean fitsRow = all.length() <= 3;

        for (int i = 0; i < all.length(); i++) {
            fitsRow &= all.optJSONObject(i).optString("label").length() * all.length() <= ROW_CHARS;
        }

        LinearLayout box = style.stack(fitsRow ? LinearLayout.HORIZONTAL : LinearLayout.VERTICAL);
        for (int i = 0; i < all.length(); i++) {
            JSONObject one = all.optJSONObject(i);
            Button button = style.button(one.optString("style"), one.optString("label"));

            button.setTag(one.optJSONObject("message"));
            button.setOnClickListener(this);
            button.setFilterTouchesWhenObscured(true);
            box.addView(button, new LinearLayout.LayoutParams(
                    fitsRow ? 0 : LayoutParams.MATCH_PARENT, LayoutParams.WRAP_CONTENT,
                    fitsRow ? 1 : 0));
        }
        return box;
    }

    @Override
    protected void onAttachedToWindow() {
        super.onAttachedToWindow();
        doze();
    }

    private void doze() {
        wakesAt = SystemClock.uptimeMillis() + WAKING_MS;
        run();
    }

    private boolean isAwake() {
        return !isDeaf && SystemClock.uptimeMillis() >= wakesAt;
    }

    @Override
    public void onClick(View button) {
        if (button.getTag() == null) {
            remove(shown);
            onPutOff.run();
        } else if (isAwake()) {
            Stage.say((JSONObject) button.getTag());
        } else {
            doze();
        }
    }

    /** The clock's tick. */
    @Override
    public void run() {
        removeCallbacks(this);
        if (shown == null) {
            return;
        }

        long left = Math.max(0, shown.optLong("expires_ms") - System.currentTimeMillis());
        status.setText(DateUtils.formatElapsedTime(left / DateUtils.SECOND_IN_MILLIS));
        buttons.setAlpha(isAwake() ? 1 : 0.4f);
        if (isAttachedToWindow()) {
            postDelayed(this, isAwake() ? DateUtils.SECOND_IN_MILLIS : WAKING_MS);
        }
    }
}
