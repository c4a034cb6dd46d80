package hob.app.dog;

import android.hardware.usb.UsbConstants;
import android.hardware.usb.UsbDevice;
import android.hardware.usb.UsbDeviceConnection;
import android.hardware.usb.UsbEndpoint;
import android.hardware.usb.UsbInterface;
import android.hardware.usb.UsbManager;
import hob.app.Json;
import hob.app.Refusal;
import java.util.Arrays;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** A USB serial bridge. The core knows the chips, and says what to send to set one up. */
final class Serial {
    private static final int CONTROL_MS = 1000;
    private static final int WRITE_MS = 200;
    private static final int READ_MS = 500;

    final String path;

    private final UsbDeviceConnection connection;
    private final int statusBytes;
    private UsbEndpoint in;
    private UsbEndpoint out;

    Serial(UsbManager usb, UsbDevice device, JSONObject plan) throws Refusal, JSONException {
        path = device.getDeviceName();
        statusBytes = plan.getInt("status_bytes");
        connection = usb.openDevice(device);
        if (connection == null) {
            throw new Refusal("Android did not open it.");
        }
        try {
            claim(device);
            setUp(plan.getJSONArray("setup"));
        } catch (Refusal | JSONException failure) {
            connection.close();
            throw failure;
        }
    }

    private static UsbEndpoint findBulk(UsbInterface face, int direction) {
        for (int i = 0; i < face.getEndpointCount(); i++) {
            UsbEndpoint end = face.getEndpoint(i);

            if (end.getType() == UsbConstants.USB_ENDPOINT_XFER_BULK
                    && end.getDirection() == direction) {
                return end;
            }
        }
        return null;
    }

    /** Up to the first that carries data, which is the first port of a chip with several. */
    private void claim(UsbDevice device) throws Refusal {
        for (int i = 0; i < device.getInterfaceCount() && (in == null || out == null); i++) {
            UsbInterface face = device.getInterface(i);

            if (!connection.claimInterface(face, true)) {
                throw new Refusal("Another app is using it.");
            }
            in = findBulk(face, UsbConstants.USB_DIR_IN);
            out = findBulk(face, UsbConstants.USB_DIR_OUT);
        }
        if (in == null || out == null) {
            throw new Refusal("It is no serial port.");
        }
    }

    private void setUp(JSONArray transfers) throws Refusal, JSONException {
        for (int i = 0; i < transfers.length(); i++) {
            JSONObject one = transfers.getJSONObject(i);
            byte[] data = Json.bytes(one, "data");

            if (connection.controlTransfer(one.getInt("type"), one.getInt("request"),
                    one.getInt("value"), one.getInt("index"), data, data.length, CONTROL_MS) < 0) {
                throw new Refusal("It refused step " + (i + 1) + " of its setup.");
            }
        }
    }

    /** One packet, so that a timeout loses none. Null at a timeout or a failure. */
    byte[] read() {
        byte[] packet = new byte[in.getMaxPacketSize()];
        int count = connection.bulkTransfer(in, packet, packet.length, READ_MS);

        return count < 0 ? null : Arrays.copyOfRange(packet, Math.min(statusBytes, count), count);
    }

    /** What is not written gets no reply, which is how the core learns of it. */
    void write(byte[] bytes) {
        connection.bulkTransfer(out, bytes, bytes.length, WRITE_MS);
    }

    /** Only when no transfer is under way. */
    void close() {
        connection.close();
    }
}
