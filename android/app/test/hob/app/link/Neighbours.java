package hob.app.link;

import android.net.nsd.NsdManager;
import android.net.nsd.NsdServiceInfo;
import java.util.ArrayList;
import java.util.List;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowNsdManager;

/** The local network, as NsdManager finds it. */
@Implements(NsdManager.class)
public class Neighbours extends ShadowNsdManager {
    static final List<NsdServiceInfo> ANNOUNCED = new ArrayList<>();
    static final List<NsdManager.DiscoveryListener> SEARCHING = new ArrayList<>();

    @Implementation
    protected void discoverServices(String type, int protocol, NsdManager.DiscoveryListener told) {
        SEARCHING.add(told);
        ANNOUNCED.stream().filter(service -> service.getServiceType().equals(type))
                .forEach(told::onServiceFound);
    }

    @Implementation
    protected void resolveService(NsdServiceInfo service, NsdManager.ResolveListener told) {
        told.onServiceResolved(service);
    }

    @Implementation
    protected void stopServiceDiscovery(NsdManager.DiscoveryListener told) {
        SEARCHING.remove(told);
    }
}
