package hob.shell;

import android.accessibilityservice.AccessibilityServiceInfo;
import android.app.UiAutomation;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.content.pm.ResolveInfo;
import android.graphics.Bitmap;
import android.view.accessibility.AccessibilityNodeInfo;
import hob.framework.Windows;
import hob.helper.Phone;
import hob.screen.Box;
import hob.screen.Display;
import hob.screen.Window;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The real phone, through one UiAutomation connection. */
final class ShellPhone implements Phone {
    private final UiAutomation automation;
    private final AccessibilityServiceInfo service;
    private final Injector injector;
    private PackageManager packages;

    ShellPhone(UiAutomation automation) {
        this.automation = automation;
        this.injector = new Injector(automation);
        service = automation.getServiceInfo();
        service.flags |= AccessibilityServiceInfo.FLAG_RETRIEVE_INTERACTIVE_WINDOWS;
        automation.setServiceInfo(service);
    }

    @Override
    public Display display() {
        return Hidden.display();
    }

    @Override
    public List<Window> windows() {
        // Empties the cache of nodes, which is stale where an app omits an event.
        automation.setServiceInfo(service);

        List<Window> windows = Windows.of(automation.getWindows());
        return windows.isEmpty() ? Windows.around(automation.getRootInActiveWindow()) : windows;
    }

    @Override
    public int[] capture(Box region, int width, int height) {
        Bitmap screen = automation.takeScreenshot();

        if (screen == null) {
            return null;
        }
        // It may be in graphics memory, whose pixels cannot be read.
        Bitmap readable = screen.copy(Bitmap.Config.ARGB_8888, false);
        screen.recycle();

        Bitmap part = Bitmap.createBitmap(readable, region.left, region.top,
                region.right - region.left, region.bottom - region.top);
        Bitmap scaled = Bitmap.createScaledBitmap(part, width, height, true);
        int[] pixels = new int[width * height];

        scaled.getPixels(pixels, 0, width, 0, 0, width, height);
        scaled.recycle();
        part.recycle();
        readable.recycle();
        return pixels;
    }

    @Override
    public void touch(Phase phase, int x, int y) {
        injector.touch(phase, x, y);
    }

    @Override
    public void press(int code, int meta) {
        injector.press(code, meta);
    }

    @Override
    public boolean hasKeyFor(char character) {
        return injector.keysFor(character) != null;
    }

    @Override
    public void pressKeyFor(char character) {
        injector.pressKeyFor(character);
    }

    @Override
    public boolean performEditorAction() {
        return Windows.performEditorAction(automation.findFocus(AccessibilityNodeInfo.FOCUS_INPUT));
    }

    @Override
    @SuppressWarnings("deprecation") // The successors of these two queries need API 33.
    public Map<String, String> apps() {
        Intent launcher = new Intent(Intent.ACTION_MAIN).addCategory(Intent.CATEGORY_LAUNCHER);
        Map<String, String> apps = new TreeMap<>();

        for (ResolveInfo app : packages().queryIntentActivities(launcher, 0)) {
            if (!apps.containsKey(app.activityInfo.packageName)) {
                apps.put(app.activityInfo.packageName, app.loadLabel(packages()).toString());
            }
        }
        return apps;
    }

    @Override
    @SuppressWarnings("deprecation")
    public String labelOf(String packageName) {
        try {
            return packages().getApplicationInfo(packageName, 0).loadLabel(packages()).toString();
        } catch (PackageManager.NameNotFoundException | RuntimeException unknown) {
            return packageName;
        }
    }

    private PackageManager packages() {
        if (packages == null) {
            packages = Hidden.packageManager();
        }
        return packages;
    }
}
