package hob.app.screen;

import android.accessibilityservice.AccessibilityService;
import android.accessibilityservice.InputMethod;
import android.os.SystemClock;
import android.view.KeyCharacterMap;
import android.view.KeyEvent;
import android.view.inputmethod.EditorInfo;
import android.view.inputmethod.SurroundingText;
import hob.app.Since;

/** The field with the focus, as a keyboard reaches it. The person's own keyboard stays in use. */
@Since(33)
final class Editor {
    private static final int MAX_CHARS = 200000;

    private final InputMethod.AccessibilityInputConnection connection;

    private Editor(InputMethod.AccessibilityInputConnection connection) {
        this.connection = connection;
    }

    /** Null unless an editor of that app has begun its session. */
    static Editor of(AccessibilityService service, CharSequence app) {
        InputMethod method = service.getInputMethod();
        EditorInfo info = method == null ? null : method.getCurrentInputEditorInfo();
        InputMethod.AccessibilityInputConnection connection =
                info == null ? null : method.getCurrentInputConnection();

        return connection != null && String.valueOf(app).equals(info.packageName)
                ? new Editor(connection) : null;
    }

    /** Null if it does not say, as when the session is still that of the field before. */
    String text() {
        SurroundingText around = connection.getSurroundingText(MAX_CHARS, MAX_CHARS, 0);

        return around == null ? null : around.getText().toString();
    }

    /** Selects all of its text, or the end. False, with nothing done, if that is not known. */
    boolean select(boolean onlyEnd) {
        String text = text();

        if (text != null) {
            connection.setSelection(onlyEnd ? text.length() : 0, text.length());
        }
        return text != null;
    }

    void commit(String text) {
        connection.commitText(text, 1, null);
    }

    void press(int code, int meta) {
        long now = SystemClock.uptimeMillis();

        for (int action : new int[] {KeyEvent.ACTION_DOWN, KeyEvent.ACTION_UP}) {
            connection.sendKeyEvent(new KeyEvent(now, now, action, code, 0, meta,
                    KeyCharacterMap.VIRTUAL_KEYBOARD, 0,
                    KeyEvent.FLAG_SOFT_KEYBOARD | KeyEvent.FLAG_KEEP_TOUCH_MODE));
        }
    }
}
