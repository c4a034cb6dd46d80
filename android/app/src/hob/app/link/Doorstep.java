package hob.app.link;

import android.content.Intent;
import hob.app.Core;
import hob.app.Json;

/** Where another app opens a pairing link. It is exported, and so takes nothing but the link. */
public final class Doorstep extends Stage {
    @Override
    void arrive(Intent intent) {
        Core.deliver(this, "link.opened", Json.of("link", intent.getDataString()));
    }
}
