package hob.app.system;

import android.content.Context;
import android.os.Build;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeSet;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** What a Linux program expects around it, and an app's sandbox lacks. All of it blocks. */
public final class Surroundings {
    private Surroundings() {
    }

    public static ProcessBuilder prepareCore(Context context) throws IOException {
        File program = new File(context.getApplicationInfo().nativeLibraryDir, "libhob.so");
        ProcessBuilder builder = new ProcessBuilder(program.getPath(), "android");
        Map<String, String> variables = builder.environment();
        Path home = folder(context, "home");
        String cache = context.getCacheDir().getPath();

        variables.put("HOB_HOME", folder(context, "hob").toString());
        variables.put("HOME", home.toString());
        variables.put("TMPDIR", cache);
        variables.put("XDG_CACHE_HOME", cache);
        variables.put("XDG_RUNTIME_DIR", cache);
        variables.put("LANG", language(context) + ".UTF-8");
        variables.put("LANGUAGE", language(context));
        variables.put("ANDROID_MODEL", Build.MODEL);
        variables.put("TZDIR", folder(context, "zones").toString());
        variables.put("TZ", exportZone(context, TimeZone.getDefault()));
        variables.put("SSL_CERT_FILE", exportAuthorities(context).toString());
        // An app may not bind a netlink socket.
        variables.put("GIO_USE_NETWORK_MONITOR", "base");
        variables.put("GIO_USE_VFS", "local");
        return builder.directory(home.toFile());
    }

    static String language(Context context) {
        Locale locale = context.getResources().getConfiguration().getLocales().get(0);

        return locale.getLanguage().equals("zh") ? "zh_CN" : "en_US";
    }

    /** Returns its name. */
    static String exportZone(Context context, TimeZone setting) throws IOException {
        ZoneId zone = Zones.of(setting);

        replace(folder(context, "zones").resolve(Zones.name(zone)), Zones.encode(zone));
        return Zones.name(zone);
    }

    /** Android names their files by a hash that OpenSSL no longer looks for. */
    private static Path exportAuthorities(Context context) throws IOException {
        Path file = folder(context, "trust").resolve("authorities.pem");
        Base64.Encoder base64 = Base64.getMimeEncoder(64, new byte[] {'\n'});
        // Android gives them in another order at each start.
        Set<String> sorted = new TreeSet<>();

        try {
            TrustManagerFactory factory =
                    TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());

            factory.init((KeyStore) null);
            for (X509Certificate authority
                    : ((X509TrustManager) factory.getTrustManagers()[0]).getAcceptedIssuers()) {
                sorted.add("-----BEGIN CERTIFICATE-----\n"
                        + base64.encodeToString(authority.getEncoded())
                        + "\n-----END CERTIFICATE-----\n");
            }
        } catch (GeneralSecurityException failure) {
            throw new IOException(failure);
        }
        replace(file, String.join("", sorted).getBytes(StandardCharsets.US_ASCII));
        return file;
    }

    /** Never backed up, and never cleared to make room. */
    private static Path folder(Context context, String name) throws IOException {
        return Files.createDirectories(context.getNoBackupFilesDir().toPath().resolve(name));
    }

    /** Nothing is written needlessly, so Hob also starts on a full phone. */
    private static synchronized void replace(Path file, byte[] bytes) throws IOException {
        Path partial = Files.createDirectories(file.getParent()).resolve("partial");

        if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), bytes)) {
            Files.move(Files.write(partial, bytes), file, StandardCopyOption.ATOMIC_MOVE);
        }
    }
}
