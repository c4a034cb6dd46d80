<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="app_name" translatable="false">Hob</string>
    <string name="life_channel">Hob is running</string>
    <string name="life_idle">Hob is ready</string>
    <string name="life_busy">Hob is working</string>
    <string name="life_failing">Hob cannot start, and will keep trying</string>
    <string name="life_stop">Stop</string>
    <string name="share_text">Shared text.txt</string>
    <string name="share_too_big">“%1$s” is over %2$d MB.</string>
    <string name="share_too_many">Share at most %d files at a time.</string>
    <string name="share_unreadable">Hob cannot read what was shared. Try “Attach files” in its chat.</string>
</resources>
