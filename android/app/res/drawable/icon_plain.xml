<?xml version="1.0" encoding="utf-8"?>
<!-- For a launcher that tints its icons. -->
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="108dp"
    android:height="108dp"
    android:viewportWidth="470"
    android:viewportHeight="470">
    <group android:translateX="235" android:translateY="250">
        <path
            android:fillColor="#000000"
            android:pathData="M60,-44C82,-62 106,-58 126,-64Q133,-65 132,-57C130,-26 114,2 72,4ZM-60,-44C-82,-62 -106,-58 -126,-64Q-133,-65 -132,-57C-130,-26 -114,2 -72,4ZM-22,-78C-28,-106 -14,-132 12,-134C32,-135 40,-116 30,-106C25,-102 18,-104 18,-110C18,-116 8,-116 6,-106C5,-98 10,-90 16,-78Z" />
        <path
            android:fillColor="#000000"
            android:fillType="evenOdd"
            android:pathData="M0,-92C58,-92 98,-44 98,14C98,70 56,95 0,95C-56,95 -98,70 -98,14C-98,-44 -58,-92 0,-92ZM-55,2a15,19 0 1,0 30,0a15,19 0 1,0 -30,0ZM25,2a15,19 0 1,0 30,0a15,19 0 1,0 -30,0ZM-19,27Q0,42 19,27Q0,58 -19,27Z" />
    </group>
</vector>
