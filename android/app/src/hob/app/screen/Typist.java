package hob.app.screen;

import android.accessibilityservice.AccessibilityService;
import android.os.Build;
import android.view.accessibility.AccessibilityNodeInfo;
import hob.app.Json;
import hob.framework.Windows;
import hob.screen.Element;
import hob.screen.Facts;
import hob.screen.Trait;
import org.json.JSONException;
import org.json.JSONObject;

/** Fields and keys. False always means that nothing was done. */
final class Typist {
    private final AccessibilityService service;
    private final Reader reader;

    Typist(AccessibilityService service, Reader reader) {
        this.service = service;
        this.reader = reader;
    }

    static boolean hasInputMethod(AccessibilityService service) {
        return Build.VERSION.SDK_INT >= 33 && service != null && service.getInputMethod() != null;
    }

    private String editedText(CharSequence app) {
        if (Build.VERSION.SDK_INT >= 33) {
            Editor editor = Editor.of(service, app);

            return editor == null ? null : editor.text();
        }
        return null;
    }

    /** Empty if the field has gone. */
    JSONObject field(String key) {
        Element field = reader.find(key);

        if (field == null) {
            return Json.of();
        }
        Facts facts = field.facts();
        boolean password = facts.traits.contains(Trait.PASSWORD);
        boolean focused = facts.traits.contains(Trait.FOCUSED);

        return Json.of("text", facts.openText(), "length", facts.length(), "password", password,
                "focused", focused, "edited",
                focused && !password && facts.length() == 0 ? editedText(facts.packageName) : null);
    }

    boolean setText(JSONObject params) throws JSONException {
        Element field = reader.find(params.getString("key"));

        return field != null && field.setText(params.getString("text"));
    }

    /** An empty key stands for the caret, wherever it is. */
    boolean commit(JSONObject params) throws JSONException {
        String key = params.getString("key");
        Element field = reader.find(key);
        boolean focused = field != null && field.facts().traits.contains(Trait.FOCUSED);

        if (Build.VERSION.SDK_INT >= 33) {
            Editor editor = Editor.of(service, params.getString("pkg"));

            if (editor != null
                    && (key.isEmpty() || focused && editor.select(params.getBoolean("append")))) {
                editor.commit(params.getString("text"));
                return true;
            }
        }
        return false;
    }

    boolean press(JSONObject params) throws JSONException {
        if (Build.VERSION.SDK_INT >= 33) {
            Editor editor = Editor.of(service, params.getString("pkg"));

            if (editor != null) {
                editor.press(params.getInt("code"), params.getInt("meta"));
                return true;
            }
        }
        return false;
    }

    boolean submit() {
        return Windows.performEditorAction(
                service.findFocus(AccessibilityNodeInfo.FOCUS_INPUT));
    }
}
