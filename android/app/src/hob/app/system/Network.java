package hob.app.system;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import org.json.JSONArray;

/** Names and proxies, as Android gives them to any app. */
final class Network {
    private Network() {
    }

    /** In Android's order of preference, and empty for an unknown name. */
    static JSONArray addresses(String name) {
        JSONArray found = new JSONArray();

        try {
            for (InetAddress address : InetAddress.getAllByName(name)) {
                found.put(address.getHostAddress().replaceFirst("%.*", ""));
            }
        } catch (UnknownHostException none) {
            return new JSONArray();
        }
        return found;
    }

    /** In GIO's notation. */
    static JSONArray proxies(String host, boolean secure) {
        JSONArray found = new JSONArray();
        URI uri;

        try {
            uri = new URI(secure ? "https" : "http", host, "/", null);
        } catch (URISyntaxException unusual) {
            // A name that Java's URI refuses, as one with an underscore, goes where others do.
            return proxies("host.invalid", secure);
        }
        for (Proxy proxy : ProxySelector.getDefault().select(uri)) {
            found.put(proxy.type() == Proxy.Type.DIRECT ? "direct://" : name(proxy));
        }
        return found;
    }

    private static String name(Proxy proxy) {
        InetSocketAddress address = (InetSocketAddress) proxy.address();
        String host = address.getHostString();

        return (proxy.type() == Proxy.Type.SOCKS ? "socks://" : "http://")
                + (host.matches("[^\\[]*:.*") ? "[" + host + "]" : host) + ":" + address.getPort();
    }
}
