<?xml version="1.0" encoding="utf-8"?>
<!-- docs/android.md gives the reason for each permission. -->
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="hob.app">
    <uses-sdk android:minSdkVersion="30" android:targetSdkVersion="34" />

    <!-- The system -->
    <uses-permission android:name="android.permission.ACCESS_NETWORK_STATE" />
    <uses-permission android:name="android.permission.FOREGROUND_SERVICE" />
    <uses-permission android:name="android.permission.FOREGROUND_SERVICE_CAMERA" />
    <uses-permission android:name="android.permission.FOREGROUND_SERVICE_MICROPHONE" />
    <uses-permission android:name="android.permission.FOREGROUND_SERVICE_SPECIAL_USE" />
    <uses-permission android:name="android.permission.INTERNET" />
    <uses-permission android:name="android.permission.POST_NOTIFICATIONS" />
    <uses-permission android:name="android.permission.RECEIVE_BOOT_COMPLETED" />
    <uses-permission android:name="android.permission.WAKE_LOCK" />

    <!-- The device -->

    <!-- Sound and the dog -->

    <!-- The face -->

    <!-- Approvals and the link -->

    <!-- The core is a program, so it must be a file of its own. -->
    <application
        android:allowBackup="false"
        android:dataExtractionRules="@xml/nothing_leaves"
        android:extractNativeLibs="true"
        android:icon="@mipmap/hob"
        android:label="@string/app_name"
        android:theme="@android:style/Theme.DeviceDefault.DayNight">

        <!-- The system -->
        <service
            android:name=".Foreground"
            android:exported="false"
            android:foregroundServiceType="specialUse|microphone|camera">
            <property
                android:name="android.app.PROPERTY_SPECIAL_USE_FGS_SUBTYPE"
                android:value="A personal agent that keeps promises and answers at any time" />
        </service>
        <receiver android:name=".Waker" android:exported="false">
            <intent-filter>
                <action android:name="android.intent.action.BOOT_COMPLETED" />
                <action android:name="android.intent.action.MY_PACKAGE_REPLACED" />
            </intent-filter>
        </receiver>

        <!-- The screen -->

        <!-- The device -->

        <!-- Sound and the dog -->

        <!-- The face -->

        <!-- Approvals and the link -->

    </application>
</manifest>
