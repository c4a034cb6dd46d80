<?xml version="1.0" encoding="utf-8"?>
<resources>
    <!-- Nothing of its own shows, and its dialogs look like the system's. -->
    <style name="Stage" parent="@android:style/Theme.DeviceDefault.DayNight">
        <item name="android:navigationBarColor">@android:color/transparent</item>
        <item name="android:statusBarColor">@android:color/transparent</item>
        <item name="android:windowActionBar">false</item>
        <item name="android:windowAnimationStyle">@null</item>
        <item name="android:windowBackground">@android:color/transparent</item>
        <item name="android:windowIsTranslucent">true</item>
        <item name="android:windowNoTitle">true</item>
    </style>
</resources>
