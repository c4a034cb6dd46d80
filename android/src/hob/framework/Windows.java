package hob.framework;

import android.graphics.Rect;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityNodeInfo.AccessibilityAction;
import android.view.accessibility.AccessibilityWindowInfo;
import hob.screen.Element;
import hob.screen.Window;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Android's windows as hob.screen takes them. */
public final class Windows {
    private Windows() {
    }

    public static List<Window> of(List<AccessibilityWindowInfo> infos) {
        List<Window> windows = new ArrayList<>();

        for (AccessibilityWindowInfo info : infos) {
            windows.add(of(info));
        }
        return windows;
    }

    /** For when Android lists no windows, as it does just after a client connects. */
    public static List<Window> around(final AccessibilityNodeInfo activeRoot) {
        if (activeRoot == null) {
            return Collections.emptyList();
        }
        Window window = new Window() {
            @Override
            public Element root() {
                return NodeElement.of(activeRoot);
            }
        };
        window.id = activeRoot.getWindowId();
        window.bounds = window.root().facts().bounds;
        window.application = true;
        window.active = true;
        return Collections.singletonList(window);
    }

    /** False, with nothing done, if the field is null or offers none. */
    public static boolean performEditorAction(AccessibilityNodeInfo field) {
        AccessibilityAction enter = AccessibilityAction.ACTION_IME_ENTER;

        if (field == null || !field.getActionList().contains(enter)) {
            return false;
        }
        // False also means that a slow app has not answered yet, so it is no reason to press Enter.
        if (!field.performAction(enter.getId())) {
            throw new IllegalStateException("the app did not confirm the field's action");
        }
        return true;
    }

    private static Window of(final AccessibilityWindowInfo info) {
        Window window = new Window() {
            @Override
            public Element root() {
                return NodeElement.of(info.getRoot());
            }
        };
        Rect bounds = new Rect();

        info.getBoundsInScreen(bounds);
        window.id = info.getId();
        window.title = info.getTitle();
        window.bounds = NodeElement.box(bounds);
        window.application = info.getType() == AccessibilityWindowInfo.TYPE_APPLICATION;
        window.keyboard = info.getType() == AccessibilityWindowInfo.TYPE_INPUT_METHOD;
        window.active = info.isActive();
        window.focused = info.isFocused();
        return window;
    }
}
