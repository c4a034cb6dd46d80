package hob.app.screen;

import android.accessibilityservice.AccessibilityService;
import android.accessibilityservice.InputMethod;
import android.view.KeyEvent;
import android.view.inputmethod.EditorInfo;
import android.view.inputmethod.InputConnection;
import android.widget.EditText;
import com.android.internal.infra.AndroidFuture;
import com.android.internal.inputmethod.CancellationGroup;
import com.android.internal.inputmethod.IRemoteAccessibilityInputConnection;
import com.android.internal.inputmethod.RemoteAccessibilityInputConnection;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import org.robolectric.util.ReflectionHelpers;
import org.robolectric.util.ReflectionHelpers.ClassParameter;

/** From API 33: joins the service's real input method to a field's real InputConnection. */
final class Session {
    private Session() {
    }

    static void offer(AccessibilityService service) {
        ReflectionHelpers.setField(service, "mInputMethod", service.onCreateInputMethod());
    }

    static void begin(AccessibilityService service, EditText field, String app) {
        EditorInfo info = new EditorInfo();
        InputConnection editor = field.onCreateInputConnection(info);
        InvocationHandler binder = (proxy, method, arguments) -> {
            Glass.MAIN.post(() -> carry(field, editor, method.getName(), arguments));
            return null;
        };
        Object remote = Proxy.newProxyInstance(Session.class.getClassLoader(),
                new Class<?>[] {IRemoteAccessibilityInputConnection.class}, binder);

        info.packageName = app;
        ReflectionHelpers.callInstanceMethod(InputMethod.class, service.getInputMethod(),
                "doStartInput", ClassParameter.from(RemoteAccessibilityInputConnection.class,
                        new RemoteAccessibilityInputConnection(
                                (IRemoteAccessibilityInputConnection) remote,
                                new CancellationGroup())),
                ClassParameter.from(EditorInfo.class, info),
                ClassParameter.from(boolean.class, false));
    }

    /** The first argument is a header. A field that has lost the focus takes and tells nothing. */
    @SuppressWarnings("unchecked")
    private static void carry(EditText field, InputConnection editor, String call, Object[] with) {
        if (call.equals("getSurroundingText")) {
            ((AndroidFuture<Object>) with[4]).complete(field.isFocused()
                    ? editor.getSurroundingText((int) with[1], (int) with[2], 0) : null);
        } else if (field.isFocused()) {
            switch (call) {
                case "setSelection" -> editor.setSelection((int) with[1], (int) with[2]);
                case "commitText" -> editor.commitText((CharSequence) with[1], (int) with[2]);
                case "sendKeyEvent" -> field.dispatchKeyEvent((KeyEvent) with[1]);
                default -> throw new AssertionError(call);
            }
        }
    }
}
