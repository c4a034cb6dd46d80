package hob.app.dog;

import android.app.PendingIntent;
import android.hardware.usb.UsbDevice;
import android.hardware.usb.UsbManager;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowUsbManager;

/** With a person who answers the dialog at once. */
@Implements(value = UsbManager.class, looseSignatures = true)
public class Usb extends ShadowUsbManager {
    static volatile boolean allows;

    @Implementation
    protected void requestPermission(UsbDevice device, PendingIntent answer)
            throws PendingIntent.CanceledException {
        if (allows) {
            grantPermission(device);
        }
        answer.send();
    }
}
