<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="app_name" translatable="false">Hob</string>
    <string name="life_channel">Hob is running</string>
    <string name="life_idle">Hob is ready</string>
    <string name="life_busy">Hob is working</string>
    <string name="life_failing">Hob cannot start, and will keep trying</string>
    <string name="life_stop">Stop</string>
</resources>
