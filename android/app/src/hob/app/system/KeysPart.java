package hob.app.system;

import android.os.CancellationSignal;
import android.security.keystore.KeyGenParameterSpec;
import android.security.keystore.KeyProperties;
import hob.app.Json;
import hob.app.Part;
import hob.app.Refusal;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyException;
import java.security.KeyStore;
import java.security.ProviderException;
import java.security.Security;
import java.util.Arrays;
import java.util.UUID;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import javax.crypto.spec.GCMParameterSpec;
import org.json.JSONException;
import org.json.JSONObject;

/** Seals each of the core's keys with a new AES key, which never leaves Android's Keystore. */
public final class KeysPart extends Part {
    private static final String PROVIDER = "AndroidKeyStore";
    private static final String CIPHER = "AES/GCM/NoPadding";
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    @Override
    public Object serve(String method, JSONObject params, CancellationSignal cancel)
            throws Refusal, JSONException, InterruptedException {
        if (Security.getProvider(PROVIDER) == null) {
            throw Refusal.missing("This phone has no Keystore.");
        }
        try {
            switch (method) {
                case "keys.probe":
                    return null;
                case "keys.try":
                    rehearse();
                    return null;
                case "keys.seal":
                    return Json.of("sealed",
                            seal(params.getString("id"), Json.bytes(params, "clear")));
                case "keys.open":
                    return Json.of("clear",
                            open(params.getString("id"), Json.bytes(params, "sealed")));
                case "keys.forget":
                    store().deleteEntry(params.getString("id"));
                    return null;
                default:
                    return super.serve(method, params, cancel);
            }
        } catch (GeneralSecurityException | IOException | ProviderException failure) {
            throw new Refusal("Android's Keystore failed: " + failure);
        }
    }

    private static KeyStore store() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance(PROVIDER);

        store.load(null);
        return store;
    }

    private static void rehearse() throws GeneralSecurityException, IOException {
        String id = UUID.randomUUID().toString();

        try {
            seal(id, new byte[1]);
        } finally {
            store().deleteEntry(id);
        }
    }

    /** The key asks for no unlocking, since todos come up while the phone is in a pocket. */
    private static byte[] seal(String id, byte[] clear)
            throws GeneralSecurityException, IOException {
        KeyGenerator generator = KeyGenerator.getInstance("AES", PROVIDER);
        Cipher cipher = Cipher.getInstance(CIPHER);

        generator.init(new KeyGenParameterSpec.Builder(id,
                KeyProperties.PURPOSE_ENCRYPT | KeyProperties.PURPOSE_DECRYPT)
                .setBlockModes(KeyProperties.BLOCK_MODE_GCM)
                .setEncryptionPaddings(KeyProperties.ENCRYPTION_PADDING_NONE)
                .setKeySize(256)
                .build());
        cipher.init(Cipher.ENCRYPT_MODE, generator.generateKey());

        byte[] text = cipher.doFinal(clear);
        byte[] sealed = ByteBuffer.allocate(NONCE_BYTES + text.length)
                .put(cipher.getIV()).put(text).array();
        // The core is about to trust it with the only copy.
        if (!Arrays.equals(open(id, sealed), clear)) {
            throw new KeyException("it cannot open what it sealed");
        }
        return sealed;
    }

    private static byte[] open(String id, byte[] sealed)
            throws GeneralSecurityException, IOException {
        Key key = store().getKey(id, null);
        Cipher cipher = Cipher.getInstance(CIPHER);

        if (key == null) {
            throw new KeyException("it does not have the key");
        }
        cipher.init(Cipher.DECRYPT_MODE, key,
                new GCMParameterSpec(TAG_BITS, sealed, 0, NONCE_BYTES));
        return cipher.doFinal(sealed, NONCE_BYTES, sealed.length - NONCE_BYTES);
    }
}
