package hob.app;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** InputStream has this only from Android 13 on. */
public final class Streams {
    private Streams() {
    }

    /** Reads all of it, or stops soon after {@code most} bytes, and closes it. */
    public static byte[] drain(InputStream stream, int most) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        byte[] piece = new byte[1 << 16];

        try (InputStream in = stream) {
            for (int length = 0; length >= 0 && bytes.size() <= most; length = in.read(piece)) {
                bytes.write(piece, 0, length);
            }
        }
        return bytes.toByteArray();
    }
}
