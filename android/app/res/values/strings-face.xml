<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="face_starting">Hob is waking up…</string>
    <string name="face_cannot_open">Hob cannot open its card</string>
    <string name="face_no_core">Its core has not started, and Hob keeps trying. See that the phone has free space, or force Hob to stop in App info and open it again. Do not uninstall it or clear its storage: that erases all it remembers.</string>
    <string name="face_no_web_view">The card needs Android System WebView. Enable or update that app.</string>
    <string name="face_again">Try again</string>
    <string name="face_app_info">Open App info</string>
    <string name="face_no_screen">This phone has no such screen. Look for it in Settings.</string>
    <string name="face_not_saved">The file was not saved: %s</string>
</resources>
