<?xml version="1.0" encoding="utf-8"?>
<resources>
    <color name="icon_ground">#ff40291b</color>
    <color name="card_ground">#fff4eee5</color>
    <style name="Card" parent="@android:style/Theme.DeviceDefault.DayNight">
        <item name="android:windowActionBar">false</item>
        <item name="android:windowNoTitle">true</item>
        <item name="android:windowBackground">@color/card_ground</item>
    </style>
</resources>
