package hob.app.system;

import android.security.keystore.KeyGenParameterSpec;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.Key;
import java.security.KeyStoreSpi;
import java.security.Provider;
import java.security.ProviderException;
import java.security.SecureRandom;
import java.security.cert.Certificate;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Collections;
import java.util.Date;
import java.util.Enumeration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import javax.crypto.KeyGeneratorSpi;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;

/** Robolectric has no Keystore. This one can fail in both of the ways that real ones do. */
final class FakeKeystore extends Provider {
    static final String NAME = "AndroidKeyStore";
    private static final long serialVersionUID = 1;

    final transient Map<String, SecretKey> keys = new ConcurrentHashMap<>();
    volatile boolean failing;
    volatile boolean forgetful;

    FakeKeystore() {
        super(NAME, "1", "For tests");
        offer("KeyStore", NAME, Store::new);
        offer("KeyGenerator", "AES", Generator::new);
    }

    private void offer(String type, String algorithm, Supplier<Object> maker) {
        putService(new Service(this, type, algorithm, "", null, null) {
            @Override
            public Object newInstance(Object unused) {
                return maker.get();
            }
        });
    }

    private Map<String, SecretKey> reach() {
        if (failing) {
            throw new ProviderException("Keystore operation failed");
        }
        return keys;
    }

    private final class Generator extends KeyGeneratorSpi {
        private KeyGenParameterSpec spec;

        protected void engineInit(SecureRandom random) { }

        protected void engineInit(int bits, SecureRandom random) { }

        protected void engineInit(AlgorithmParameterSpec given, SecureRandom random) {
            spec = (KeyGenParameterSpec) given;
        }

        protected SecretKey engineGenerateKey() {
            byte[] bytes = new byte[spec.getKeySize() / 8];

            new SecureRandom().nextBytes(bytes);
            reach().put(spec.getKeystoreAlias(), new SecretKeySpec(bytes, "AES"));
            return keys.get(spec.getKeystoreAlias());
        }
    }

    private final class Store extends KeyStoreSpi {
        public Key engineGetKey(String alias, char[] password) {
            return forgetful ? null : reach().get(alias);
        }

        public void engineDeleteEntry(String alias) {
            reach().remove(alias);
        }

        public Enumeration<String> engineAliases() {
            return Collections.enumeration(reach().keySet());
        }

        public boolean engineContainsAlias(String alias) {
            return engineGetKey(alias, null) != null;
        }

        public boolean engineIsKeyEntry(String alias) {
            return engineContainsAlias(alias);
        }

        public int engineSize() {
            return reach().size();
        }

        public boolean engineIsCertificateEntry(String alias) {
            return false;
        }

        public Certificate[] engineGetCertificateChain(String alias) {
            return null;
        }

        public Certificate engineGetCertificate(String alias) {
            return null;
        }

        public String engineGetCertificateAlias(Certificate certificate) {
            return null;
        }

        public Date engineGetCreationDate(String alias) {
            return null;
        }

        public void engineSetKeyEntry(String alias, Key key, char[] password, Certificate[] c) { }

        public void engineSetKeyEntry(String alias, byte[] key, Certificate[] chain) { }

        public void engineSetCertificateEntry(String alias, Certificate certificate) { }

        public void engineStore(OutputStream stream, char[] password) { }

        public void engineLoad(InputStream stream, char[] password) { }
    }
}
