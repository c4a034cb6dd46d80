package hob.app.link;

import android.app.Activity;
import android.app.AlertDialog;
import android.content.DialogInterface;
import android.os.Build;
import android.os.CancellationSignal;
import android.widget.Button;
import org.json.JSONObject;

/** A dialog with the core's {title, text, yes, no}. A button with no words is left out. */
final class Confirmation extends Prompt
        implements DialogInterface.OnClickListener, DialogInterface.OnCancelListener {
    private static final int WAKING_MS = 700;

    private final JSONObject words;

    Confirmation(JSONObject words) {
        this.words = words;
    }

    @Override
    void show(Activity stage, CancellationSignal over) {
        final AlertDialog dialog = new AlertDialog.Builder(stage)
                .setTitle(words.optString("title"))
                .setMessage(words.optString("text"))
                .setPositiveButton(words.optString("yes"), this)
                .setNegativeButton(words.optString("no"), this)
                .setOnCancelListener(this)
                .show();

        guard(dialog);
        over.setOnCancelListener(new CancellationSignal.OnCancelListener() {
            @Override
            public void onCancel() {
                dialog.dismiss();
            }
        });
    }

    /** Any app or page can raise it, under a window of its own or between two taps. */
    private static void guard(AlertDialog dialog) {
        final Button yes = dialog.getButton(DialogInterface.BUTTON_POSITIVE);

        if (Build.VERSION.SDK_INT >= Build.VERSION_CODES.S) {
            dialog.getWindow().setHideOverlayWindows(true);
        } else {
            yes.setFilterTouchesWhenObscured(true);
        }
        yes.setEnabled(false);
        yes.postDelayed(new Runnable() {
            @Override
            public void run() {
                yes.setEnabled(true);
            }
        }, WAKING_MS);
    }

    @Override
    public void onClick(DialogInterface dialog, int button) {
        answer(button == DialogInterface.BUTTON_POSITIVE);
    }

    @Override
    public void onCancel(DialogInterface dialog) {
        answer(false);
    }
}
