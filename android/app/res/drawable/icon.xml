<?xml version="1.0" encoding="utf-8"?>
<!-- web/icon.svg, within the circle that every launcher shows. -->
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="108dp"
    android:height="108dp"
    android:viewportWidth="470"
    android:viewportHeight="470">
    <group android:translateX="235" android:translateY="250">
        <path
            android:fillColor="#ffcb66"
            android:strokeColor="#8a4a1c"
            android:strokeWidth="7"
            android:strokeLineJoin="round"
            android:pathData="M60,-44C82,-62 106,-58 126,-64Q133,-65 132,-57C130,-26 114,2 72,4ZM-60,-44C-82,-62 -106,-58 -126,-64Q-133,-65 -132,-57C-130,-26 -114,2 -72,4Z" />
        <path
            android:fillColor="#ff9a70"
            android:pathData="M80,-34C92,-46 106,-45 119,-49C116,-28 106,-12 84,-9ZM-80,-34C-92,-46 -106,-45 -119,-49C-116,-28 -106,-12 -84,-9Z" />
        <path
            android:fillColor="#ffe391"
            android:strokeColor="#8a4a1c"
            android:strokeWidth="7"
            android:strokeLineJoin="round"
            android:pathData="M-22,-78C-28,-106 -14,-132 12,-134C32,-135 40,-116 30,-106C25,-102 18,-104 18,-110C18,-116 8,-116 6,-106C5,-98 10,-90 16,-78Z" />
        <path
            android:fillColor="#ffcb66"
            android:strokeColor="#8a4a1c"
            android:strokeWidth="7"
            android:strokeLineJoin="round"
            android:pathData="M0,-92C58,-92 98,-44 98,14C98,70 56,95 0,95C-56,95 -98,70 -98,14C-98,-44 -58,-92 0,-92Z" />
        <path
            android:fillColor="#73ff7a66"
            android:pathData="M-76,29a15,10 0 1,0 30,0a15,10 0 1,0 -30,0ZM46,29a15,10 0 1,0 30,0a15,10 0 1,0 -30,0Z" />
        <path
            android:fillColor="#43230f"
            android:pathData="M-55,2a15,19 0 1,0 30,0a15,19 0 1,0 -30,0ZM25,2a15,19 0 1,0 30,0a15,19 0 1,0 -30,0Z" />
        <path
            android:fillColor="#ffffff"
            android:pathData="M-49.5,-5a5.5,5.5 0 1,0 11,0a5.5,5.5 0 1,0 -11,0ZM30.5,-5a5.5,5.5 0 1,0 11,0a5.5,5.5 0 1,0 -11,0Z" />
        <path
            android:strokeColor="#43230f"
            android:strokeWidth="8"
            android:strokeLineCap="round"
            android:pathData="M-15,29C-6,39 6,39 15,29" />
    </group>
</vector>
