package hob.app.face;

import android.content.Context;
import android.graphics.Bitmap;
import android.graphics.Canvas;
import hob.app.Json;
import hob.app.Refusal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.json.JSONException;
import org.json.JSONObject;

/** The card's pictures of Hob. Names with commas between them give a row. */
final class Portraits {
    private Portraits() {
    }

    /** One at a time, since a view asks for many and each holds a reel. */
    static synchronized JSONObject paint(Context context, JSONObject order)
            throws Refusal, JSONException {
        String[] looks = order.getString("look").split(",");
        String[] moods = order.getString("mood").split(",");
        String[] outfits = order.getString("outfit").split(",");
        int side = order.getInt("size");
        int count = Math.max(1, looks.length * moods.length * outfits.length);
        Bitmap row = Bitmap.createBitmap(count * side, side, Bitmap.Config.ARGB_8888);
        Canvas canvas = new Canvas(row);
        ByteArrayOutputStream png = new ByteArrayOutputStream();

        for (String look : looks) {
            Reel reel = open(context, look);

            for (int i = 0; i < moods.length * outfits.length; i++) {
                Reel.Loop loop = reel.find(moods[i % moods.length], outfits[i / moods.length]);

                if (loop == null) {
                    throw new Refusal("There is no such mood or outfit.");
                }
                reel.draw(canvas, side, loop, 0, Reel.Mien.RESTING);
                canvas.translate(side, 0);
            }
        }
        row.compress(Bitmap.CompressFormat.PNG, 0, png);
        return Json.of("png", png.toByteArray());
    }

    private static Reel open(Context context, String look) throws Refusal {
        try {
            return new Reel(context, look);
        } catch (IOException absent) {
            throw new Refusal("There is no look “" + look + "”.");
        }
    }
}
