<?xml version="1.0" encoding="utf-8"?>
<!-- The ball with its two eyes, for the status bar. -->
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="24dp" android:height="24dp" android:viewportWidth="24" android:viewportHeight="24">
    <path
        android:fillColor="#FFFFFFFF"
        android:fillType="evenOdd"
        android:pathData="M2,12a10,10 0 1 0 20,0a10,10 0 1 0 -20,0z M7,11a1.6,2.4 0 1 0 3.2,0a1.6,2.4 0 1 0 -3.2,0z M13.8,11a1.6,2.4 0 1 0 3.2,0a1.6,2.4 0 1 0 -3.2,0z" />
</vector>
