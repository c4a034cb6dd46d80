package hob.app.face;

import android.content.Context;
import android.graphics.Color;
import android.text.SpannableStringBuilder;
import android.text.Spanned;
import android.text.TextUtils;
import android.text.style.ForegroundColorSpan;
import android.view.View;
import android.view.ViewGroup;
import android.widget.TextView;
import hob.app.Json;
import org.json.JSONObject;

/** What is written beside the ball: the subtitle, and the chip of a scene or a recording. */
final class Signs implements View.OnClickListener {
    private static final int SUBTITLE_LINES = 5;

    final Pane subtitle;
    final Pane chip;
    private String chipView;

    Signs(Context context) {
        subtitle = new Pane("Hob's subtitle", Pane.Kind.SIGN, label(context, 16));
        chip = new Pane("Hob's chip", Pane.Kind.CONTROL, label(context, 13));
        chip.view.setOnClickListener(this);
        ((TextView) chip.view).setMaxLines(1);
    }

    private static TextView label(Context context, int size) {
        TextView label = new TextView(context);

        label.setLayoutParams(new ViewGroup.LayoutParams(0, 0));
        label.setTextSize(size);
        label.setEllipsize(TextUtils.TruncateAt.END);
        return label;
    }

    /** Returns whether there is one. The app beneath shows through it, so its ink is stark. */
    boolean writeSubtitle(Style style, JSONObject caption) {
        TextView label = (TextView) subtitle.view;
        SpannableStringBuilder words = new SpannableStringBuilder(caption.optString("text"));
        boolean isTranslated = caption.has("translation");

        if (isTranslated) {
            words.append("\n").append(caption.optString("translation"),
                    new ForegroundColorSpan(style.accent), Spanned.SPAN_EXCLUSIVE_EXCLUSIVE);
        }
        style.sheet(label, 14, 10);
        label.setMaxLines(isTranslated ? 2 * SUBTITLE_LINES : SUBTITLE_LINES);
        label.setTextColor(!caption.optBoolean("is_final") ? style.soft
                : style.isDark ? Color.WHITE : Color.BLACK);
        label.setText(words);
        return words.length() > 0;
    }

    /** Returns whether there is one. */
    boolean writeChip(Style style, JSONObject words) {
        TextView label = (TextView) chip.view;

        if (words == null) {
            return false;
        }
        chipView = words.optString("view");
        style.sheet(label, 12, 6);
        label.setTextColor(words.optBoolean("alert") ? style.bad : style.ink);
        label.setText(words.optString("text"));
        return true;
    }

    @Override
    public void onClick(View view) {
        Stage.say(Json.of("op", "card", "view", chipView));
    }
}
