package hob.app.face;

import android.os.Build;
import android.view.Gravity;
import android.view.View;
import android.widget.Button;
import android.widget.LinearLayout;
import android.widget.ScrollView;
import android.widget.TextView;
import hob.app.Core;
import hob.app.Json;
import hob.app.R;
import hob.app.device.Activities;

/** Stands in for the card until the core serves it, and says what to do if it never does. */
final class Doorstep extends ScrollView implements Runnable {
    static final int PATIENCE_MS = 6000;

    private static final int PORTRAIT_DP = 144;

    private final CardActivity activity;
    private final Style style;
    private final int excuse;
    private final LinearLayout page;
    private final TextView title;

    Doorstep(CardActivity activity, Style style, int excuse) {
        super(activity);
        this.activity = activity;
        this.style = style;
        this.excuse = excuse;

        Sprite portrait = new Sprite(activity);
        int side = Style.dp(activity, PORTRAIT_DP);
        portrait.wear(Json.of("look", "hob", "mood", "sleeping", "outfit", "none", "asleep", true));
        title = style.text("title", activity.getString(R.string.face_starting));
        title.setGravity(Gravity.CENTER);
        page = style.stack(LinearLayout.VERTICAL);
        page.setGravity(Gravity.CENTER);
        page.addView(portrait, side, side);
        page.addView(title);
        style.pad(page, 28, 28);
        setFillViewport(true);
        addView(page);
    }

    @Override
    protected void onAttachedToWindow() {
        super.onAttachedToWindow();
        postDelayed(this, excuse == R.string.face_no_core ? PATIENCE_MS : 0);
    }

    @Override
    protected void onDetachedFromWindow() {
        super.onDetachedFromWindow();
        removeCallbacks(this);
    }

    @Override
    public void run() {
        Button again = style.button("primary", activity.getString(R.string.face_again));
        Button about = style.button("plain", activity.getString(R.string.face_app_info));
        String trouble = Core.trouble();
        TextView report = style.text("command", Build.MANUFACTURER + " " + Build.MODEL
                + ", Android " + Build.VERSION.RELEASE + (trouble == null ? "" : "\n" + trouble));

        report.setTextIsSelectable(true);
        again.setOnClickListener(new OnClickListener() {
            @Override
            public void onClick(View button) {
                activity.lose(true);
            }
        });
        about.setOnClickListener(new OnClickListener() {
            @Override
            public void onClick(View button) {
                Activities.offer(activity, Activities.appInfo(activity));
            }
        });
        title.setText(R.string.face_cannot_open);
        page.addView(style.text("words", activity.getString(excuse)));
        page.addView(report);
        page.addView(again);
        page.addView(about);
    }
}
