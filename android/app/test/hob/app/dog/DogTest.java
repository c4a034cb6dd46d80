package hob.app.dog;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.content.Intent;
import android.hardware.Sensor;
import android.hardware.SensorManager;
import android.hardware.usb.IUsbSerialReader;
import android.hardware.usb.UsbConfiguration;
import android.hardware.usb.UsbDevice;
import android.hardware.usb.UsbEndpoint;
import android.hardware.usb.UsbInterface;
import android.hardware.usb.UsbManager;
import android.os.Parcelable;
import hob.app.AppTest;
import hob.app.Command;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;
import org.robolectric.annotation.Config;
import org.robolectric.shadows.SensorEventBuilder;
import org.robolectric.shadows.ShadowPowerManager;
import org.robolectric.shadows.ShadowSensor;

@Config(shadows = {Dongle.class, Usb.class})
public final class DogTest extends AppTest {
    private UsbManager usb;
    private SensorManager sensors;
    private UsbDevice device;
    private long sensedAt;

    @Before
    public void plugIn() {
        UsbInterface face = new UsbInterface(0, 0, null, 0xff, 0xff, 0xff);
        UsbConfiguration configuration = new UsbConfiguration(1, null, 0, 45);

        face.setEndpoints(new Parcelable[] {
            new UsbEndpoint(0x81, 2, 64, 0), new UsbEndpoint(0x02, 2, 64, 0)});
        configuration.setInterfaces(new Parcelable[] {face});
        device = new UsbDevice.Builder("/dev/bus/usb/001/002", 0x0403, 0x6001, 0, 0, 0, null, null,
                "6.00", new UsbConfiguration[] {configuration}, null, false, false, false, false,
                false).build(new IUsbSerialReader.Default());
        usb = context.getSystemService(UsbManager.class);
        sensors = context.getSystemService(SensorManager.class);
        shadowOf(sensors).addSensor(ShadowSensor.newInstance(Sensor.TYPE_ACCELEROMETER));
        shadowOf(sensors).addSensor(ShadowSensor.newInstance(Sensor.TYPE_GAME_ROTATION_VECTOR));
        Dongle.motion = 'J';
        Dongle.lostStops = 0;
        Usb.allows = true;
        set("HOB_BODY", "none");
        set("HOB_KEYSTORE", "file");
        start();
        attach();
        await("the dog's tools", () -> begin("call", "dog_status").status() == 0);
    }

    @After
    public void letGo() throws Exception {
        killCore();
        await("the port to close", () -> !Dongle.isOpen);
    }

    private void attach() {
        shadowOf(usb).addOrUpdateUsbDevice(device, false);
        context.sendBroadcast(new Intent(UsbManager.ACTION_USB_DEVICE_ATTACHED));
    }

    /** A busy machine can make a reply late. */
    private void walk() {
        String far = "{\"motion\": \"forward\", \"seconds\": 30}";

        await("a move", () -> begin("call", "dog_move", far).status() == 0);
        assertEquals('K', Dongle.motion);
    }

    /** Sooner than the move would end by itself. */
    private void awaitRest() {
        long began = System.currentTimeMillis();

        await("the dog to stop", () -> Dongle.motion == 'J');
        assertTrue(System.currentTimeMillis() - began < 20_000);
    }

    private void lean(double degrees) {
        float half = (float) Math.toRadians(degrees / 2);

        sensedAt += 20_000_000;
        shadowOf(sensors).sendSensorEventToListeners(SensorEventBuilder.newBuilder()
                .setSensor(sensors.getDefaultSensor(Sensor.TYPE_GAME_ROTATION_VECTOR))
                .setValues(new float[] {(float) Math.sin(half), 0, 0, (float) Math.cos(half)})
                .setTimestamp(sensedAt).build());
    }

    private void signalCore(String signal) throws Exception {
        assertEquals(0, new ProcessBuilder("sh", "-c",
                "kill -" + signal + " " + cores().get(0).pid()).start().waitFor());
    }

    @Test
    public void itIsAskedForAndMovesUntilItFalls() throws Exception {
        Usb.allows = false;
        Command refused = begin("call", "dog_sense");
        assertEquals(1, refused.status());
        assertTrue(refused.printed(), refused.printed().contains("allow it when Android asks"));

        Usb.allows = true;
        walk();
        assertEquals(57, call("dog_sense").getJSONObject("telemetry").getInt("distance_cm"));
        assertTrue(ShadowPowerManager.getLatestWakeLock().isHeld());
        await("the sensor", () -> !shadowOf(sensors).getListeners().isEmpty());
        lean(0);
        lean(70);
        awaitRest();
        await("the letter", () -> hob("inbox").contains("tipped over"));
    }

    @Test
    public void theShellStopsItWhenTheCoreDies() throws Exception {
        walk();
        Dongle.lostStops = 4;
        killCore();
        awaitRest();
        await("the port to close", () -> !Dongle.isOpen);
        walk();
    }

    @Test
    public void theShellStopsItWhenTheCoreIsFrozen() throws Exception {
        walk();
        signalCore("STOP");
        try {
            awaitRest();
        } finally {
            signalCore("CONT");
        }
        walk();
    }

    @Test
    public void itIsStoppedWhenTheCableIsBack() {
        walk();
        shadowOf(usb).removeUsbDevice(device);
        context.sendBroadcast(new Intent(UsbManager.ACTION_USB_DEVICE_DETACHED));
        await("the port to close", () -> !Dongle.isOpen);
        assertEquals('K', Dongle.motion);
        attach();
        awaitRest();
    }
}
