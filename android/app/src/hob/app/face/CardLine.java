package hob.app.face;

import android.content.Context;
import hob.app.Core;
import hob.app.Json;
import hob.app.device.Activities;
import org.json.JSONException;
import org.json.JSONObject;

/**
 * The card's end of its line to app/face/window.c. Android raises an activity too, so whoever
 * wants the card only raises it, and it then asks for its address. Main thread only.
 */
final class CardLine {
    final Saver saver;
    private final Context context;
    private final Stage stage;
    /** The core's number for the last opening. */
    private long opening;
    private boolean isHeldBack;
    /** The message that is confirmed once the card has gone. */
    private JSONObject folding;
    /** The opening that waits for Hob to be done with the screen. */
    private JSONObject due;

    CardLine(Context context, Stage stage) {
        this.context = context;
        this.stage = stage;
        saver = new Saver(context);
    }

    static void say(JSONObject message) {
        Core.tell("face.card", message);
    }

    void hear(JSONObject message) throws JSONException {
        if (message.optString("op").equals("open")) {
            open(message);
        } else if (message.optString("op").equals("aside")) {
            makeWay(message);
        }
    }

    private void open(JSONObject message) throws JSONException {
        CardActivity card = CardActivity.shown();

        opening = message.getLong("opening");
        if (card != null) {
            card.load(message.getString("address"), message.optBoolean("stays"));
            say(Json.of("op", "up"));
        } else if (message.optBoolean("quietly")) {
            report("closed");
        } else {
            due = message;
            unfold();
        }
    }

    private void unfold() {
        if (due != null && !isHeldBack) {
            Activities.offer(context, CardActivity.intent(context, due.optString("view", null)));
            say(Json.of("op", "up"));
            due = null;
        }
    }

    private void makeWay(JSONObject message) {
        CardActivity card = CardActivity.shown();

        isHeldBack = (message.optInt("flags") & Face.FOLDED) != 0;
        if (card != null && isHeldBack) {
            folding = message;
            card.moveTaskToBack(true);
        } else {
            folding = null;
            say(message);
            unfold();
        }
    }

    private void report(String op) {
        isHeldBack = false;
        say(Json.of("op", op, "opening", opening));
    }

    /** The card is in front. {@code view} may be null, for wherever it was left. */
    void want(String view, boolean isByIcon) {
        stage.setCardUp(true);
        Core.tell("face.wanted",
                Json.of("view", view, "grants", isByIcon ? Grants.describe(context) : null));
    }

    /** The card is out of sight. */
    void leave() {
        stage.setCardUp(false);
        if (folding != null) {
            say(folding);
        }
        report(folding != null ? "folded" : "closed");
        folding = null;
    }

    void coreStarted() {
        isHeldBack = false;
        folding = null;
        due = null;
        CardActivity.coreStarted();
    }
}
