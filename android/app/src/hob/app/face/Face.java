package hob.app.face;

import android.content.Context;
import android.os.CancellationSignal;
import hob.app.Part;
import hob.app.Refusal;
import org.json.JSONException;
import org.json.JSONObject;

/** Stands where hob-ball, hob-card and hob-portrait do on a desktop, and speaks as they do. */
public final class Face extends Part {
    /** The flags of base/aside.h. */
    static final int FOLDED = 1 << 1;
    static final int DEAF = 1 << 2;
    static final int PERMEABLE = 1 << 3;
    static final int UNSEEN = 1 << 4;

    private static Face latest;

    final Stage stage;
    final CardLine card;
    private final Context context;

    public Face(Context context) {
        this.context = context;
        stage = new Stage(context);
        card = new CardLine(context, stage);
        latest = this;
    }

    /** Null until the core has first been started. Main thread only. */
    static Face latest() {
        return latest;
    }

    @Override
    public Object serve(String method, JSONObject params, CancellationSignal cancel)
            throws Refusal, JSONException, InterruptedException {
        switch (method) {
            case "face.grants":
                return Grants.describe(context);
            case "face.settings":
                Grants.openSettings(context, params.getString("action"));
                return null;
            case "face.portrait":
                return Portraits.paint(context, params);
            case "face.save":
                return card.saver.save(params.getString("name"), params.getString("address"));
            default:
                return super.serve(method, params, cancel);
        }
    }

    @Override
    public void hear(String kind, JSONObject message) throws JSONException {
        if (kind.equals("face.ball")) {
            stage.hear(message);
        } else if (kind.equals("face.card")) {
            card.hear(message);
        }
    }

    @Override
    public void coreStarted() {
        card.coreStarted();
    }

    @Override
    public void coreEnded() {
        stage.end();
        CardActivity.coreEnded();
    }
}
