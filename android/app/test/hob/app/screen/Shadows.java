package hob.app.screen;

import android.accessibilityservice.AccessibilityService;
import android.accessibilityservice.AccessibilityService.GestureResultCallback;
import android.accessibilityservice.AccessibilityService.ScreenshotResult;
import android.accessibilityservice.AccessibilityService.TakeScreenshotCallback;
import android.accessibilityservice.GestureDescription;
import android.accessibilityservice.GestureDescription.GestureStep;
import android.accessibilityservice.GestureDescription.MotionEventGenerator;
import android.graphics.Bitmap;
import android.graphics.ColorSpace;
import android.graphics.Rect;
import android.hardware.HardwareBuffer;
import android.os.Bundle;
import android.os.Handler;
import android.view.MotionEvent;
import android.view.View;
import android.view.ViewGroup;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityWindowInfo;
import hob.app.screen.Glass.Answer;
import hob.app.screen.Glass.Pane;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowAccessibilityService;
import org.robolectric.shadows.ShadowNativeBitmap;
import org.robolectric.util.ReflectionHelpers;
import org.robolectric.util.ReflectionHelpers.ClassParameter;

/** In place of Android's system server, which joins a service to the views of other apps. */
public final class Shadows {
    private Shadows() {
    }

    /** A view's own description of itself. */
    @Implements(AccessibilityNodeInfo.class)
    public static class Node {
        @RealObject
        private AccessibilityNodeInfo real;
        private Pane pane;
        private View view;
        private final List<View> children = new ArrayList<>();

        static AccessibilityNodeInfo of(Pane pane, View view) {
            AccessibilityNodeInfo info = new AccessibilityNodeInfo();
            Node node = Shadow.extract(info);

            node.pane = pane;
            node.view = view;
            return node.refresh() ? info : null;
        }

        @Implementation
        protected boolean refresh() {
            return Glass.onMain(() -> {
                if (view == null || !view.isAttachedToWindow() || pane.answer == Answer.NOTHING) {
                    return false;
                }
                if (pane.answer != Answer.BLANK_ROOT) {
                    describe();
                }
                real.setPackageName(pane.app);
                return true;
            });
        }

        private void describe() {
            Rect bounds = Glass.shown.boundsOf(view);

            view.onInitializeAccessibilityNodeInfo(real);
            real.setBoundsInScreen(bounds);
            real.setVisibleToUser(
                    pane.answer != Answer.OCCLUDED && Rect.intersects(bounds, pane.bounds));
            real.setViewIdResourceName((String) view.getTag());
            children.clear();
            for (int i = 0; view instanceof ViewGroup group && i < group.getChildCount(); i++) {
                children.add(group.getChildAt(i));
            }
        }

        @Implementation
        protected int getChildCount() {
            return children.size();
        }

        @Implementation
        protected AccessibilityNodeInfo getChild(int index) {
            return of(pane, children.get(index));
        }

        @Implementation
        protected boolean performAction(int action) {
            return performAction(action, null);
        }

        @Implementation
        protected boolean performAction(int action, Bundle arguments) {
            return !(Glass.shown.ignoresSetText && action == AccessibilityNodeInfo.ACTION_SET_TEXT)
                    && Glass.onMain(() -> view.performAccessibilityAction(action, arguments));
        }

        @Implementation
        @Override
        public int hashCode() {
            return System.identityHashCode(view);
        }

        @Implementation
        @Override
        public boolean equals(Object other) {
            return other == real;
        }
    }

    @Implements(AccessibilityWindowInfo.class)
    public static class Window {
        private Pane pane;

        static AccessibilityWindowInfo of(Pane pane) {
            AccessibilityWindowInfo info = new AccessibilityWindowInfo();

            Shadow.<Window>extract(info).pane = pane;
            info.setId(pane.id);
            info.setType(pane.type);
            info.setFocused(pane == Glass.shown.focused);
            info.setActive(pane == Glass.shown.focused);
            return info;
        }

        @Implementation
        protected void getBoundsInScreen(Rect bounds) {
            bounds.set(pane.bounds);
        }

        @Implementation
        protected AccessibilityNodeInfo getRoot() {
            return Node.of(pane, pane.root);
        }
    }

    @Implements(AccessibilityService.class)
    public static class Service extends ShadowAccessibilityService {
        private static final int FRAME_MS = 16;

        private final Object pending = new Object();
        private int openStroke = -1;

        @Implementation
        @Override
        protected List<AccessibilityWindowInfo> getWindows() {
            return Glass.shown.panes.stream().map(Window::of).toList();
        }

        @Implementation
        protected AccessibilityNodeInfo findFocus(int kind) {
            Pane pane = Glass.shown.focused;

            return Node.of(pane, Glass.onMain(pane.root::findFocus));
        }

        /** The steps are the framework's own; the rules are those of its MotionEventInjector. */
        @Implementation
        @Override
        protected boolean dispatchGesture(GestureDescription gesture,
                GestureResultCallback callback, Handler handler) {
            List<GestureStep> steps =
                    MotionEventGenerator.getGestureStepsFromGestureDescription(gesture, FRAME_MS);
            int continued = gesture.getStroke(0).getContinuedStrokeId();
            Glass glass = Glass.shown;

            if (continued >= 0 && continued != openStroke) {
                Glass.MAIN.removeCallbacksAndMessages(pending);
                Glass.MAIN.post(() -> glass.lift(MotionEvent.ACTION_CANCEL));
                return true;
            }
            openStroke = gesture.getStroke(0).getId();
            for (GestureStep step : steps) {
                Glass.MAIN.postDelayed(() -> {
                    for (int i = 0; i < step.numTouchPoints; i++) {
                        glass.inject(step.touchPoints[i]);
                    }
                    if (step == steps.get(steps.size() - 1)) {
                        callback.onCompleted(gesture);
                    }
                }, pending, step.timeSinceGestureStart);
            }
            return true;
        }

        @Implementation
        @Override
        protected void takeScreenshot(int display, Executor executor,
                TakeScreenshotCallback callback) {
            if (Glass.shown.screenshotsTooSoon-- > 0) {
                executor.execute(() -> callback.onFailure(
                        AccessibilityService.ERROR_TAKE_SCREENSHOT_INTERVAL_TIME_SHORT));
                return;
            }
            Glass.shown.screenshots++;

            ScreenshotResult result = ReflectionHelpers.callConstructor(ScreenshotResult.class,
                    ClassParameter.from(HardwareBuffer.class, HardwareBuffer.create(1, 1,
                            HardwareBuffer.RGBA_8888, 1, HardwareBuffer.USAGE_GPU_SAMPLED_IMAGE)),
                    ClassParameter.from(ColorSpace.class, ColorSpace.get(ColorSpace.Named.SRGB)),
                    ClassParameter.from(long.class, 0));
            executor.execute(() -> callback.onSuccess(result));
        }
    }

    @Implements(value = Bitmap.class, callNativeMethodsByDefault = true)
    public static class Picture extends ShadowNativeBitmap {
        @Implementation
        protected static Bitmap wrapHardwareBuffer(HardwareBuffer buffer, ColorSpace space) {
            return Glass.onMain(Glass.shown::paint);
        }
    }
}
