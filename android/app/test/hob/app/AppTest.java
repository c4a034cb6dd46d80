package hob.app;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.robolectric.Shadows.shadowOf;

import android.app.Application;
import android.os.Looper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.json.JSONException;
import org.json.JSONObject;
import org.junit.After;
import org.junit.Before;
import org.junit.runner.RunWith;
import org.robolectric.Robolectric;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.android.controller.ServiceController;
import org.robolectric.shadows.ShadowLog;

/**
 * The shell with the real core, in a new home. A test runs on the main thread, and its looper turns
 * only in {@link #await} and in what waits for a command.
 */
@RunWith(RobolectricTestRunner.class)
public abstract class AppTest {
    protected Application context;
    protected ScriptedModel model;
    protected ServiceController<Foreground> service;

    private final Map<String, String> variables = new HashMap<>();
    private final List<Command> commands = new ArrayList<>();
    private Path programs;

    /** Turns the main looper, and Android's clock, until it gives neither null nor false. */
    public static <T> T await(String what, Callable<T> condition) {
        long deadline = System.currentTimeMillis() + 90_000;

        try {
            for (;;) {
                shadowOf(Looper.getMainLooper()).idleFor(Duration.ofMillis(5));
                T value = condition.call();
                if (value != null && !Boolean.FALSE.equals(value)) {
                    return value;
                }
                if (System.currentTimeMillis() > deadline) {
                    throw new AssertionError("Gave up waiting for " + what + ".\n" + log());
                }
                Thread.sleep(5);
            }
        } catch (Exception failure) {
            throw new AssertionError("While waiting for " + what + ".\n" + log(), failure);
        }
    }

    /** What the shell and the core have logged. */
    public static String log() {
        return ShadowLog.getLogs().stream().filter(item -> item.tag.startsWith("Hob"))
                .map(item -> item.msg + (item.throwable == null ? "" : " " + item.throwable))
                .collect(Collectors.joining("\n"));
    }

    @Before
    public final void install() throws IOException {
        context = RuntimeEnvironment.getApplication();
        model = new ScriptedModel();
        // A phone grants it at installation.
        shadowOf(context).grantPermissions("android.permission.HIDE_OVERLAY_WINDOWS");
        programs = Files.createTempDirectory("lib");
        context.getApplicationInfo().nativeLibraryDir = programs.toString();
        // It notes its process, and takes the test's variables.
        Files.writeString(programs.resolve("libhob.so"), "#!/bin/sh\ncd '" + programs
                + "'; echo $$ >>pids; set -a; . ./variables; exec '" + Command.PROGRAM + "' $@\n")
                .toFile().setExecutable(true);
        Files.createFile(programs.resolve("pids"));
        set("ASAN_OPTIONS", "intercept_tls_get_addr=0");
        set("HOB_LLM_BASE_URL", model.url());
        set("HOB_LLM_MODEL", "scripted");
        set("HOB_START_CHECK", "off");
    }

    @After
    public final void uninstall() throws Exception {
        commands.forEach(command -> command.process.destroyForcibly());
        try {
            endApp();
        } finally {
            model.close();
            for (ProcessHandle core : cores()) {
                core.destroyForcibly();
                core.onExit().get(30, TimeUnit.SECONDS);
            }
        }
        assertFalse(log(), log().matches("(?s).*(Sanitizer|runtime error|CRITICAL).*"));
    }

    /** A variable for the commands, and for each core that starts from now on. Null removes it. */
    protected final void set(String name, String value) {
        variables.compute(name, (key, old) -> value);
        try {
            Files.write(programs.resolve("variables"), variables.entrySet().stream()
                    .map(one -> one.getKey() + "='" + one.getValue().replace("'", "'\\''") + "'")
                    .collect(Collectors.toList()));
        } catch (IOException failure) {
            throw new AssertionError(failure);
        }
    }

    /** Starts the service, as Android would, and waits until the core serves. */
    protected final void start() {
        service = Robolectric.buildService(Foreground.class).create().startCommand(0, 1);
        await("the core", Core::isReady);
    }

    /** As Android does, until something wakes it again. */
    protected final void endApp() {
        Core.end();
        if (service != null) {
            service.destroy();
            service = null;
        }
        await("the core to end", () -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().equals("core")));
    }

    /** Those that are alive. */
    protected final List<ProcessHandle> cores() throws IOException {
        return Files.readAllLines(programs.resolve("pids")).stream()
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
                .filter(core -> ProcessHandle.current().equals(core.parent().orElse(null)))
                .collect(Collectors.toList());
    }

    /** As Android does when it wants the memory, and waits for the next. */
    protected final void killCore() throws IOException {
        ProcessHandle old = cores().get(0);

        old.destroyForcibly();
        await("the core's end", () -> !Core.isReady());
        await("another core", Core::isReady);
    }

    /** The core's HOB_HOME. */
    protected final Path home() {
        return context.getNoBackupFilesDir().toPath().resolve("hob");
    }

    /** Begins `hob ARGUMENTS` in the core's home. */
    protected final Command begin(String... arguments) {
        Map<String, String> all = new HashMap<>(variables);

        all.put("HOB_HOME", home().toString());
        commands.add(new Command(all, "", arguments));
        return commands.get(commands.size() - 1);
    }

    /** The output of a command that must succeed. */
    protected final String hob(String... arguments) {
        return begin(arguments).output();
    }

    /** A tool's result. The arguments are keys and values in turn. */
    protected final JSONObject call(String tool, Object... arguments) throws JSONException {
        return new JSONObject(hob("call", tool, Json.of(arguments).toString()));
    }

    /** What a call that must fail says. */
    protected final String refusal(String tool, Object... arguments) {
        Command command = begin("call", tool, Json.of(arguments).toString());
        int status = command.status();

        assertEquals(command.printed(), 1, status);
        return command.printed();
    }
}
