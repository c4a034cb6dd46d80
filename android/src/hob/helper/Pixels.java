package hob.helper;

import java.io.ByteArrayOutputStream;
import java.util.zip.Deflater;

/** Pictures as they travel: red, green and blue bytes, in zlib's format. */
public final class Pixels {
    private Pixels() {
    }

    public static byte[] pack(int[] pixels) {
        byte[] rgb = new byte[pixels.length * 3];

        for (int i = 0; i < pixels.length; i++) {
            rgb[3 * i] = (byte) (pixels[i] >> 16);
            rgb[3 * i + 1] = (byte) (pixels[i] >> 8);
            rgb[3 * i + 2] = (byte) pixels[i];
        }
        return deflate(rgb);
    }

    private static byte[] deflate(byte[] plain) {
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        byte[] piece = new byte[1 << 16];

        deflater.setInput(plain);
        deflater.finish();
        while (!deflater.finished()) {
            packed.write(piece, 0, deflater.deflate(piece));
        }
        deflater.end();
        return packed.toByteArray();
    }
}
