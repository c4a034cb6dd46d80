package hob.app;

import android.util.Log;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.json.JSONException;
import org.json.JSONObject;

/** One run of the core's process. Each of its three pipes has a thread, so no caller waits. */
final class Line {
    static final int MAX_LINE_BYTES = 32 << 20;
    private static final int MAX_UNSENT_BYTES = 2 * MAX_LINE_BYTES;
    private static final byte[] END = {};

    private final BlockingQueue<byte[]> unsent = new LinkedBlockingQueue<>();
    private final AtomicLong unsentBytes = new AtomicLong();
    private final Process process;
    private volatile String lastWords = "";

    Line(Process process) {
        this.process = process;
    }

    /** Gives each frame to the reader, and at the process's end returns its status. */
    int attend(Reader reader) throws InterruptedException {
        Thread logger = new Thread("core-log") {
            @Override
            public void run() {
                log();
            }
        };

        logger.start();
        new Thread("core-writer") {
            @Override
            public void run() {
                write();
            }
        }.start();
        try {
            read(reader);
        } finally {
            hangUp();
        }

        int status = process.waitFor();
        // A child of the core may still hold that pipe.
        logger.join(1000);
        return status;
    }

    /** False if the frame is too long for the core, or that has stopped reading. */
    boolean send(String frame) {
        byte[] bytes = (frame + "\n").getBytes(StandardCharsets.UTF_8);

        if (bytes.length > MAX_LINE_BYTES || unsentBytes.get() > MAX_UNSENT_BYTES) {
            Log.e(Core.TAG, "The core cannot take a frame of " + bytes.length + " bytes.");
            return false;
        }
        unsentBytes.addAndGet(bytes.length);
        return unsent.add(bytes);
    }

    /** The core ends when its input does. */
    void hangUp() {
        unsent.add(END);
    }

    /** The last line that it logged. */
    String lastWords() {
        return lastWords;
    }

    private static BufferedReader lines(InputStream stream) {
        return new BufferedReader(new InputStreamReader(stream, StandardCharsets.UTF_8));
    }

    private void read(Reader reader) {
        try (BufferedReader lines = lines(process.getInputStream())) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                try {
                    reader.take(new JSONObject(line));
                } catch (JSONException malformed) {
                    // Its message would quote the line, which may be personal.
                    Log.e(Core.TAG, "The core sent a line that is no frame.");
                }
            }
        } catch (IOException closed) {
            Log.i(Core.TAG, "The core's output has ended.");
        }
    }

    private void write() {
        try (OutputStream pipe = process.getOutputStream()) {
            for (byte[] bytes = unsent.take(); bytes != END; bytes = unsent.take()) {
                pipe.write(bytes);
                pipe.flush();
                unsentBytes.addAndGet(-bytes.length);
            }
        } catch (IOException | InterruptedException closed) {
            Log.i(Core.TAG, "The core's input has ended.");
        }
    }

    private void log() {
        try (BufferedReader lines = lines(process.getErrorStream())) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                Log.i("HobCore", line);
                lastWords = line.isEmpty() ? lastWords : line;
            }
        } catch (IOException closed) {
            Log.i(Core.TAG, "The core's log has ended.");
        }
    }

    interface Reader {
        void take(JSONObject frame) throws JSONException;
    }
}
