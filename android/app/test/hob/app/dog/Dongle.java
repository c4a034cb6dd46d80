package hob.app.dog;

import android.hardware.usb.UsbConstants;
import android.hardware.usb.UsbDeviceConnection;
import android.hardware.usb.UsbEndpoint;
import android.hardware.usb.UsbInterface;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;

/** A Nano behind an FTDI bridge, with its dog. It is deaf until it has the right rate and DTR. */
@Implements(UsbDeviceConnection.class)
public class Dongle {
    static volatile char motion;
    static volatile int lostStops;
    static volatile boolean isOpen;

    private final BlockingQueue<Byte> replies = new LinkedBlockingQueue<>();
    private volatile boolean hasRate;
    private volatile boolean hasBooted;

    private void say(String line) {
        for (byte each : (line + "\r\n").getBytes()) {
            replies.add(each);
        }
    }

    @Implementation
    protected boolean claimInterface(UsbInterface face, boolean force) {
        isOpen = true;
        return true;
    }

    @Implementation
    protected int controlTransfer(int type, int request, int value, int index, byte[] data,
            int length, int timeout) {
        hasRate |= request == 3 && Math.abs(3_000_000 / value - 115_200) < 1000;
        if (hasRate && request == 1 && value == 0x303) {
            hasBooted = true;
            say("READY");
        }
        return length;
    }

    /** Three letters a packet, so that a reply is split, after two bytes of status. */
    @Implementation
    protected int bulkTransfer(UsbEndpoint end, byte[] bytes, int length, int timeout)
            throws InterruptedException {
        if (end.getDirection() == UsbConstants.USB_DIR_OUT) {
            for (int i = 0; hasBooted && i < length; i++) {
                obey((char) bytes[i]);
            }
            return length;
        }

        int count = 2;
        bytes[0] = 1;
        bytes[1] = 0x60;
        for (Byte next = replies.poll(16, TimeUnit.MILLISECONDS); next != null;
                next = count < 5 ? replies.poll() : null) {
            bytes[count++] = next;
        }
        return count;
    }

    private void obey(char command) {
        if (command == 'J' && lostStops > 0) {
            lostStops--;
            say("J NO-ACK");
            return;
        }
        motion = "JKLMNBCDE".indexOf(command) < 0 ? motion : command;
        say(command + " OK d=57 b=80");
    }

    @Implementation
    protected void close() {
        isOpen = false;
    }
}
