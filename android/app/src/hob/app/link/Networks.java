package hob.app.link;

import android.content.Context;
import android.net.ConnectivityManager;
import android.net.LinkProperties;
import android.net.Network;
import android.net.NetworkCapabilities;
import android.net.NetworkRequest;
import android.os.Handler;
import android.os.Looper;
import hob.app.Core;
import hob.app.Json;
import java.util.HashMap;
import java.util.Map;

/** Reports each change of network, since an app may not list the interfaces. Main thread only. */
final class Networks {
    /** A new network comes as a burst of changes. */
    private static final long CALM_MS = 500;

    private final Context context;
    private final ConnectivityManager manager;
    private final Handler main = new Handler(Looper.getMainLooper());
    private final Watch usual = new Watch();
    private final Watch local = new Watch();
    private final Runnable report = new Runnable() {
        @Override
        public void run() {
            boolean isLocal = !local.addresses.isEmpty();

            Core.tell("link.network",
                    Json.of("is_up", isLocal || !usual.addresses.isEmpty(), "is_local", isLocal));
        }
    };

    /** The default request asks for no internet, which a home network may well lack. */
    Networks(Context context) {
        this.context = context;
        manager = context.getSystemService(ConnectivityManager.class);
        manager.registerDefaultNetworkCallback(usual, main);
        manager.registerNetworkCallback(new NetworkRequest.Builder()
                .addTransportType(NetworkCapabilities.TRANSPORT_WIFI)
                .addTransportType(NetworkCapabilities.TRANSPORT_ETHERNET)
                .build(), local, main);
        main.postDelayed(report, CALM_MS);
    }

    void close() {
        manager.unregisterNetworkCallback(usual);
        manager.unregisterNetworkCallback(local);
        main.removeCallbacks(report);
    }

    private void reportSoon() {
        Heartbeat.keepAwake(context);
        main.removeCallbacks(report);
        main.postDelayed(report, CALM_MS);
    }

    private final class Watch extends ConnectivityManager.NetworkCallback {
        private final Map<Network, String> addresses = new HashMap<>();

        /** The default network is replaced without being lost. */
        @Override
        public void onAvailable(Network network) {
            if (this == usual) {
                addresses.clear();
            }
            addresses.put(network, null);
            reportSoon();
        }

        /** As text, since their lifetimes change all the time. */
        @Override
        public void onLinkPropertiesChanged(Network network, LinkProperties properties) {
            String now = properties.getLinkAddresses().toString();

            if (!now.equals(addresses.put(network, now))) {
                reportSoon();
            }
        }

        @Override
        public void onLost(Network network) {
            addresses.remove(network);
            reportSoon();
        }
    }
}
