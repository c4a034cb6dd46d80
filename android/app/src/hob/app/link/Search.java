package hob.app.link;

import android.content.Context;
import android.net.nsd.NsdManager;
import android.net.nsd.NsdServiceInfo;
import android.net.wifi.WifiManager;
import android.os.Build;
import android.os.Handler;
import android.os.Looper;
import android.util.Log;
import hob.app.Core;
import hob.app.Json;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.json.JSONArray;

/** Reports the services of one type on the local network. Which of them count is for the core. */
final class Search implements NsdManager.DiscoveryListener {
    private static final int MAX_WAITING = 64;
    private static final long RETRY_MS = 300;

    private final long id;
    private final NsdManager manager;
    private final WifiManager.MulticastLock multicast;
    private final Handler main = new Handler(Looper.getMainLooper());
    /** Before Android 14, an app may resolve only one at a time. The head is being resolved. */
    private final Queue<NsdServiceInfo> unresolved = new ArrayDeque<>();
    private boolean isOver;

    Search(Context context, long id, String type) {
        WifiManager wifi = context.getSystemService(WifiManager.class);

        this.id = id;
        manager = context.getSystemService(NsdManager.class);
        multicast = wifi == null ? null : wifi.createMulticastLock("hob:link");
        if (multicast != null) {
            multicast.acquire();
        }
        manager.discoverServices(type, NsdManager.PROTOCOL_DNS_SD, this);
    }

    synchronized void end() {
        isOver = true;
        if (multicast != null) {
            multicast.release();
        }
        try {
            manager.stopServiceDiscovery(this);
        } catch (IllegalArgumentException neverBegan) {
            Log.d(Core.TAG, "A search had failed to start.");
        }
    }

    @Override
    public synchronized void onServiceFound(NsdServiceInfo service) {
        if (unresolved.size() < MAX_WAITING && unresolved.add(service) && unresolved.size() == 1) {
            resolve();
        }
    }

    /** Its successor needs Android 14. */
    @SuppressWarnings("deprecation")
    private synchronized void resolve() {
        if (!isOver && !unresolved.isEmpty()) {
            manager.resolveService(unresolved.peek(), new Resolution());
        }
    }

    private synchronized void resolveNext() {
        unresolved.poll();
        resolve();
    }

    @SuppressWarnings("deprecation")
    private static List<InetAddress> addressesOf(NsdServiceInfo service) {
        if (Build.VERSION.SDK_INT >= Build.VERSION_CODES.UPSIDE_DOWN_CAKE) {
            return service.getHostAddresses();
        }
        return service.getHost() == null ? Collections.<InetAddress>emptyList()
                : Collections.singletonList(service.getHost());
    }

    private final class Resolution implements NsdManager.ResolveListener, Runnable {
        @Override
        public void onServiceResolved(NsdServiceInfo service) {
            JSONArray txt = new JSONArray();

            for (Map.Entry<String, byte[]> entry : service.getAttributes().entrySet()) {
                if (entry.getValue() != null) {
                    String value = new String(entry.getValue(), StandardCharsets.UTF_8);

                    txt.put(entry.getKey() + "=" + value.replace('\0', ' '));
                }
            }
            for (InetAddress address : addressesOf(service)) {
                Core.tell("link.found", Json.of("id", id, "host", address.getHostAddress(),
                        "port", service.getPort(), "txt", txt));
            }
            resolveNext();
        }

        /** Another search may be at it. */
        @Override
        public void onResolveFailed(NsdServiceInfo service, int code) {
            if (code == NsdManager.FAILURE_ALREADY_ACTIVE) {
                main.postDelayed(this, RETRY_MS);
            } else {
                resolveNext();
            }
        }

        @Override
        public void run() {
            resolve();
        }
    }

    @Override
    public void onStartDiscoveryFailed(String type, int code) {
        Core.tell("link.found", Json.of("id", id, "error", code));
    }

    @Override
    public void onStopDiscoveryFailed(String type, int code) {
    }

    @Override
    public void onDiscoveryStarted(String type) {
    }

    @Override
    public void onDiscoveryStopped(String type) {
    }

    @Override
    public void onServiceLost(NsdServiceInfo service) {
    }
}
