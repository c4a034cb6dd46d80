package hob.app.face;

import android.content.Context;
import android.content.res.ColorStateList;
import android.content.res.Configuration;
import android.graphics.Typeface;
import android.graphics.drawable.GradientDrawable;
import android.graphics.drawable.RippleDrawable;
import android.view.Gravity;
import android.view.View;
import android.widget.Button;
import android.widget.LinearLayout;
import android.widget.TextView;

/** The colours of web/style/palette.css, and the few views that are made in them. */
final class Style {
    final boolean isDark;
    final int ground;
    final int paper;
    final int ink;
    final int soft;
    final int bad;
    final int accent;
    private final int sunken;
    private final int edge;
    private final Context context;

    /** {@code theme} is the setting's value. */
    Style(Context context, String theme) {
        int night = context.getResources().getConfiguration().uiMode
                & Configuration.UI_MODE_NIGHT_MASK;

        this.context = context;
        isDark = theme.equals("dark")
                || (!theme.equals("light") && night == Configuration.UI_MODE_NIGHT_YES);
        ground = isDark ? 0xff171412 : 0xfff4eee5;
        paper = isDark ? 0xff201c19 : 0xfffcfaf6;
        sunken = isDark ? 0xff3a332d : 0xffe9e1d4;
        edge = isDark ? 0xff7f7468 : 0xff94897b;
        ink = isDark ? 0xfff1e9df : 0xff2b2420;
        soft = isDark ? 0xffb5a99c : 0xff6a5f55;
        accent = isDark ? 0xfff2a26f : 0xffad4518;
        bad = isDark ? 0xfff7999a : 0xffb0262c;
    }

    static int dp(Context context, int length) {
        return Math.round(length * context.getResources().getDisplayMetrics().density);
    }

    private GradientDrawable rounded(int colour, int radiusDp) {
        GradientDrawable shape = new GradientDrawable();

        shape.setColor(colour);
        shape.setCornerRadius(dp(context, radiusDp));
        return shape;
    }

    void pad(View view, int acrossDp, int downDp) {
        view.setPadding(dp(context, acrossDp), dp(context, downDp),
                dp(context, acrossDp), dp(context, downDp));
    }

    /** Makes the view a sheet of paper. */
    void sheet(View view, int acrossDp, int downDp) {
        GradientDrawable sheet = rounded(paper, 16);

        sheet.setStroke(dp(context, 1), edge);
        view.setBackground(sheet);
        pad(view, acrossDp, downDp);
    }

    LinearLayout stack(int orientation) {
        LinearLayout stack = new LinearLayout(context);
        GradientDrawable gap = rounded(0, 0);

        gap.setSize(dp(context, 8), dp(context, 8));
        stack.setOrientation(orientation);
        stack.setDividerDrawable(gap);
        stack.setShowDividers(LinearLayout.SHOW_DIVIDER_MIDDLE);
        return stack;
    }

    /** What comes from the screen or an agent is set off, lest it pass for Hob's words. */
    TextView text(String style, String words) {
        TextView text = new TextView(context);

        text.setText(words);
        text.setTextSize(style.equals("title") || style.equals("words") ? 16 : 14);
        text.setTextColor(style.equals("soft") ? soft : style.equals("warning") ? bad : ink);
        if (style.equals("title")) {
            text.setTypeface(Typeface.DEFAULT_BOLD);
        } else if (style.equals("quote") || style.equals("command")) {
            text.setTypeface(style.equals("command") ? Typeface.MONOSPACE : Typeface.DEFAULT);
            text.setBackground(rounded(sunken, 8));
            pad(text, 10, 6);
        }
        return text;
    }

    Button button(String style, String label) {
        Button button = new Button(context, null, 0);
        boolean isPrimary = style.equals("primary");

        button.setText(label);
        button.setTextSize(15);
        button.setTypeface(Typeface.DEFAULT_BOLD);
        button.setTextColor(isPrimary ? paper : style.equals("quiet") ? soft : ink);
        button.setGravity(Gravity.CENTER);
        button.setMinHeight(dp(context, 48));
        button.setBackground(new RippleDrawable(ColorStateList.valueOf(edge),
                rounded(isPrimary ? accent : style.equals("quiet") ? paper : sunken, 12), null));
        pad(button, 12, 6);
        return button;
    }
}
