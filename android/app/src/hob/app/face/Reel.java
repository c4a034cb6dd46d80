package hob.app.face;

import android.content.Context;
import android.graphics.Bitmap;
import android.graphics.BitmapFactory;
import android.graphics.Canvas;
import android.graphics.Matrix;
import android.graphics.Paint;
import android.graphics.PorterDuff;
import android.graphics.PorterDuffColorFilter;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** One look's frames, as src/ball/art/reel/main.c has recorded them. For one thread. */
final class Reel {
    static final int FRAME_MS = 80;

    /** In the order of a mood's faces. */
    enum Mien { RESTING, BLINKING, MURMURING, CALLING }

    /** A mood in an outfit. Its numbers are places in the file. */
    static final class Loop {
        final int[] frames;
        private final int faces;

        private Loop(int faces, int[] frames) {
            this.faces = faces;
            this.frames = frames;
        }
    }

    private static final int THE_FACE = -1;
    private static final int PART_BYTES = 18;
    private static final float SCALE_ONE = 1 << 20;
    private static final float PLACE_ONE = 1 << 12;

    final String look;
    private final ByteBuffer file;
    private final Map<String, Loop> loops = new HashMap<>();
    private final int[] pictures;
    private final Bitmap[] decoded;
    private final Paint paint = new Paint(Paint.FILTER_BITMAP_FLAG);
    private final Matrix matrix = new Matrix();
    private final float[] values = {0, 0, 0, 0, 0, 0, 0, 0, 1};

    Reel(Context context, String look) throws IOException {
        this.look = look;
        try (InputStream asset = context.getAssets().open("ball/" + look + ".reel")) {
            file = ByteBuffer.allocate(asset.available());
            new DataInputStream(asset).readFully(file.array());
        }
        for (int moods = file.getShort(); moods > 0; moods--) {
            readMood();
        }
        pictures = new int[file.getShort()];
        decoded = new Bitmap[pictures.length];
        for (int i = 0; i < pictures.length; i++) {
            pictures[i] = file.position();
            skip(file.getInt());
        }
    }

    /** Returns where it was. */
    private int skip(int bytes) {
        int start = file.position();

        file.position(start + bytes);
        return start;
    }

    private String readName() {
        int length = file.getShort();

        return new String(file.array(), skip(length), length, StandardCharsets.UTF_8);
    }

    private void readMood() {
        String mood = readName();
        int faces = skip(Short.BYTES * Mien.values().length);

        for (int outfits = file.getShort(); outfits > 0; outfits--) {
            String outfit = readName();
            int[] frames = new int[file.getShort()];

            for (int i = 0; i < frames.length; i++) {
                frames[i] = file.position();
                skip(file.getShort() * PART_BYTES);
            }
            loops.put(mood + " " + outfit, new Loop(faces, frames));
        }
    }

    /** Null for a name that it does not know. */
    Loop find(String mood, String outfit) {
        return loops.get(mood + " " + outfit);
    }

    private Bitmap picture(int index) {
        if (decoded[index] == null) {
            decoded[index] = BitmapFactory.decodeByteArray(
                    file.array(), pictures[index] + Integer.BYTES, file.getInt(pictures[index]));
            decoded[index].setDensity(Bitmap.DENSITY_NONE);
        }
        return decoded[index];
    }

    void draw(Canvas canvas, int side, Loop loop, int frame, Mien mien) {
        int face = file.getShort(loop.faces + Short.BYTES * mien.ordinal());

        file.position(loop.frames[frame]);
        for (int parts = file.getShort(); parts > 0; parts--) {
            int index = file.getShort();
            int colour = file.getInt();

            values[Matrix.MSCALE_X] = file.getShort() / SCALE_ONE;
            values[Matrix.MSKEW_X] = file.getShort() / SCALE_ONE;
            values[Matrix.MSKEW_Y] = file.getShort() / SCALE_ONE;
            values[Matrix.MSCALE_Y] = file.getShort() / SCALE_ONE;
            values[Matrix.MTRANS_X] = file.getShort() / PLACE_ONE;
            values[Matrix.MTRANS_Y] = file.getShort() / PLACE_ONE;
            matrix.setValues(values);
            matrix.postScale(side, side);
            paint.setColorFilter(
                    colour == 0 ? null : new PorterDuffColorFilter(colour, PorterDuff.Mode.SRC_IN));
            canvas.drawBitmap(picture(index == THE_FACE ? face : index), matrix, paint);
        }
    }
}
