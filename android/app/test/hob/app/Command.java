package hob.app;

import static org.junit.Assert.assertEquals;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A run of the program, which goes on while the test does. */
public final class Command {
    public static final String PROGRAM = System.getenv("TEST_PROGRAM");

    public final Process process;
    private final Path out;
    private final Path errors;

    public Command(Map<String, String> variables, String input, String... arguments) {
        List<String> words = new ArrayList<>(List.of(PROGRAM));
        ProcessBuilder builder = new ProcessBuilder(words);

        words.addAll(List.of(arguments));
        builder.environment().putAll(variables);
        try {
            out = Files.createTempFile("out", null);
            errors = Files.createTempFile("errors", null);
            process = builder.redirectOutput(out.toFile()).redirectError(errors.toFile()).start();
            try (OutputStream stdin = process.getOutputStream()) {
                stdin.write(input.getBytes(StandardCharsets.UTF_8));
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Waits for its end, with the main looper running. */
    public int status() {
        AppTest.await("a command to end", () -> !process.isAlive());
        return process.exitValue();
    }

    /** What it printed, once it has succeeded. */
    public String output() {
        int status = status();

        assertEquals(printed(), 0, status);
        return read(out);
    }

    /** Both of its streams, so far. */
    public String printed() {
        return read(out) + read(errors);
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
