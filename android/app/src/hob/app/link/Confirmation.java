package hob.app.link;

import android.app.Activity;
import android.app.AlertDialog;
import android.content.DialogInterface;
import android.os.CancellationSignal;
import org.json.JSONObject;

/** A dialog with the core's {title, text, yes, no}. A button with no words is left out. */
final class Confirmation extends Prompt
        implements DialogInterface.OnClickListener, DialogInterface.OnCancelListener {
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

        over.setOnCancelListener(new CancellationSignal.OnCancelListener() {
            @Override
            public void onCancel() {
                dialog.dismiss();
            }
        });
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
