package hob.app.face;

import android.app.Activity;
import android.content.ActivityNotFoundException;
import android.content.Context;
import android.content.Intent;
import android.content.res.Configuration;
import android.os.Build;
import android.os.Bundle;
import android.util.AndroidRuntimeException;
import android.util.Log;
import android.view.View;
import android.view.WindowInsetsController;
import android.webkit.ValueCallback;
import hob.app.Core;
import hob.app.R;

/**
 * The card. It is an activity and no overlay: some phones raise no keyboard for an overlay, or hide
 * every overlay while a password is typed.
 */
public final class CardActivity extends Activity {
    private static final String VIEW = "view";
    private static final int LIGHT_BARS = WindowInsetsController.APPEARANCE_LIGHT_STATUS_BARS
            | WindowInsetsController.APPEARANCE_LIGHT_NAVIGATION_BARS;

    private static CardActivity living;

    private CardView web;
    private Doorstep doorstep;
    private ValueCallback<Intent> onChosen;
    private boolean isShown;
    /** What it was opened for, until the core has answered. */
    private String view;
    private boolean isByIcon;

    /** {@code view} may be null, for wherever the card was left. */
    public static Intent intent(Context context, String view) {
        return new Intent(context, CardActivity.class).putExtra(VIEW, view)
                .addFlags(Intent.FLAG_ACTIVITY_NEW_TASK);
    }

    /** Null while it is out of sight. */
    static CardActivity shown() {
        return living != null && living.isShown ? living : null;
    }

    static void coreStarted() {
        if (shown() != null) {
            living.ask();
        }
    }

    /** The page would dial its port again, where any app may now listen and pose as Hob. */
    static void coreEnded() {
        if (living != null && living.web != null) {
            living.lose(false);
        }
    }

    static void recolour() {
        if (living != null) {
            living.colour();
        }
    }

    @Override
    protected void onCreate(Bundle saved) {
        super.onCreate(saved);
        living = this;
        if (Build.VERSION.SDK_INT >= Build.VERSION_CODES.S) {
            // Another app's window could lure a tap onto Allow.
            getWindow().setHideOverlayWindows(true);
        }
        if (Build.VERSION.SDK_INT >= Build.VERSION_CODES.TIRAMISU) {
            setRecentsScreenshotEnabled(false);
        }
        showDoorstep(R.string.face_no_core);
        colour();
        onNewIntent(getIntent());
    }

    /** Other apps reach only the icon's alias, which takes no orders. */
    @Override
    protected void onNewIntent(Intent intent) {
        boolean isOwn = CardActivity.class.getName().equals(intent.getComponent().getClassName());
        boolean isAgain = (intent.getFlags() & Intent.FLAG_ACTIVITY_LAUNCHED_FROM_HISTORY) != 0;

        isByIcon = !isOwn;
        view = isOwn && !isAgain ? intent.getStringExtra(VIEW) : null;
    }

    @Override
    protected void onStart() {
        super.onStart();
        isShown = true;
    }

    @Override
    protected void onResume() {
        super.onResume();
        wake();
        if (web != null) {
            web.onResume();
            web.dispatch("cardresumed", null);
        }
    }

    private void wake() {
        Core.wake(this);
        if (Core.isReady()) {
            ask();
        }
    }

    private void ask() {
        Face.latest().card.want(view, isByIcon);
    }

    @Override
    protected void onStop() {
        super.onStop();
        isShown = false;
        if (web != null) {
            web.onPause();
        }
        if (Face.latest() != null) {
            Face.latest().card.leave();
        }
    }

    @Override
    protected void onDestroy() {
        super.onDestroy();
        living = living == this ? null : living;
        chosen(null);
        dropWeb();
    }

    @Override
    public void onConfigurationChanged(Configuration configuration) {
        super.onConfigurationChanged(configuration);
        colour();
    }

    private Style style() {
        return new Style(this, Face.latest() == null ? "auto" : Face.latest().stage.theme());
    }

    private void colour() {
        Style style = style();

        getWindow().setStatusBarColor(style.ground);
        getWindow().setNavigationBarColor(style.paper);
        getWindow().getDecorView().setBackgroundColor(style.ground);
        getWindow().getInsetsController()
                .setSystemBarsAppearance(style.isDark ? 0 : LIGHT_BARS, LIGHT_BARS);
    }

    private void showDoorstep(int excuse) {
        doorstep = new Doorstep(this, style(), excuse);
        setContentView(doorstep);
    }

    void load(String address, boolean stays) {
        view = null;
        isByIcon = false;
        try {
            web = web != null ? web : new CardView(this);
        } catch (AndroidRuntimeException noWebView) {
            Log.e(Core.TAG, "There is no WebView", noWebView);
        }
        if (web == null || web.isTooOld()) {
            dropWeb();
            showDoorstep(R.string.face_no_web_view);
            return;
        }
        if (doorstep != null) {
            doorstep = null;
            setContentView(web);
        }
        web.open(address, stays);
    }

    private void dropWeb() {
        if (web != null) {
            setContentView(new View(this));
            web.destroy();
        }
        web = null;
    }

    /** Its page could not be loaded, or its renderer or its core has ended. */
    void lose(boolean triesAgain) {
        dropWeb();
        showDoorstep(R.string.face_no_core);
        if (triesAgain && isShown) {
            wake();
        }
    }

    /** The card steps back by itself while it can. Leaving it keeps what was typed. */
    @Override
    @SuppressWarnings("deprecation")
    public void onBackPressed() {
        if (web == null) {
            moveTaskToBack(true);
            return;
        }
        web.dispatch("cardback", new ValueCallback<String>() {
            @Override
            public void onReceiveValue(String isUnhandled) {
                if (!"false".equals(isUnhandled)) {
                    moveTaskToBack(true);
                }
            }
        });
    }

    /** Shows one of Android's choosers. {@code done} is called once, with null for no choice. */
    void choose(Intent chooser, ValueCallback<Intent> done) {
        chosen(null);
        onChosen = done;
        try {
            startActivityForResult(chooser, 0);
        } catch (ActivityNotFoundException absent) {
            chosen(null);
        }
    }

    @Override
    protected void onActivityResult(int request, int result, Intent choice) {
        chosen(result == RESULT_OK ? choice : null);
    }

    private void chosen(Intent choice) {
        ValueCallback<Intent> done = onChosen;

        onChosen = null;
        if (done != null) {
            done.onReceiveValue(choice);
        }
    }
}
