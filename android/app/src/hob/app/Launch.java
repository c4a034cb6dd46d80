package hob.app;

import android.content.Context;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Locale;
import java.util.Map;

/** What a Linux program expects of its surroundings, and an app's sandbox lacks. */
final class Launch {
    private Launch() {
    }

    /** Never backed up, and never cleared to make room. */
    static File folder(Context context, String name) throws IOException {
        File folder = new File(context.getNoBackupFilesDir(), name);

        Files.createDirectories(folder.toPath());
        return folder;
    }

    static ProcessBuilder prepare(Context context) throws IOException {
        File program = new File(context.getApplicationInfo().nativeLibraryDir, "libhob.so");
        ProcessBuilder builder = new ProcessBuilder(program.getPath(), "android");
        Map<String, String> variables = builder.environment();
        File home = folder(context, "home");
        String cache = context.getCacheDir().getPath();
        boolean chinese = Locale.getDefault().getLanguage().equals("zh");

        variables.put("HOB_HOME", folder(context, "hob").getPath());
        variables.put("HOME", home.getPath());
        variables.put("TMPDIR", cache);
        variables.put("XDG_CACHE_HOME", cache);
        variables.put("XDG_RUNTIME_DIR", cache);
        variables.put("LANG", chinese ? "zh_CN.UTF-8" : "en_US.UTF-8");
        variables.put("LANGUAGE", chinese ? "zh_CN" : "en");
        variables.put("GIO_USE_NETWORK_MONITOR", "base");
        variables.put("GIO_USE_VFS", "local");
        variables.put("GIO_USE_PROXY_RESOLVER", "dummy");
        return builder.directory(home);
    }
}
