package hob.app.device;

import android.app.Activity;
import android.os.Bundle;
import hob.app.device.Permissions.Answer;

/** Only an activity can ask for a permission. This one shows nothing of its own. */
public final class PermissionActivity extends Activity {
    static final String PERMISSIONS = "permissions";
    static final String TICKET = "ticket";
    private static final String REFUSED_BEFORE = "refusedBefore";

    @Override
    protected void onCreate(Bundle saved) {
        super.onCreate(saved);
        if (saved == null) {
            getIntent().putExtra(REFUSED_BEFORE, wouldAskAgain());
            requestPermissions(wanted(), 0);
        }
    }

    /** After a second refusal Android shows no dialog, and answers as if it had. */
    @Override
    public void onRequestPermissionsResult(int request, String[] permissions, int[] results) {
        boolean wasShown = wouldAskAgain() || getIntent().getBooleanExtra(REFUSED_BEFORE, false);
        Answer refusal = wasShown || results.length == 0 ? Answer.DENIED : Answer.NO_DIALOG;

        Permissions.answer(getIntent().getIntExtra(TICKET, 0),
                Permissions.has(this, wanted()) ? Answer.GRANTED : refusal);
        finish();
    }

    private String[] wanted() {
        return getIntent().getStringArrayExtra(PERMISSIONS);
    }

    private boolean wouldAskAgain() {
        for (String permission : wanted()) {
            if (shouldShowRequestPermissionRationale(permission)) {
                return true;
            }
        }
        return false;
    }
}
