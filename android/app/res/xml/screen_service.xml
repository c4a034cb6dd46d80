<?xml version="1.0" encoding="utf-8"?>
<!-- Android 11 and 12 ignore flagInputMethodEditor. Hob is no tool for a disability and does not
     claim to be, so from Android 14 on, what an app marks as sensitive is kept from it. -->
<accessibility-service xmlns:android="http://schemas.android.com/apk/res/android"
    android:accessibilityEventTypes="typeWindowStateChanged|typeWindowContentChanged|typeWindowsChanged|typeViewScrolled|typeViewFocused|typeViewSelected|typeViewTextChanged"
    android:accessibilityFeedbackType="feedbackGeneric"
    android:accessibilityFlags="flagIncludeNotImportantViews|flagInputMethodEditor|flagReportViewIds|flagRetrieveInteractiveWindows"
    android:canPerformGestures="true"
    android:canRetrieveWindowContent="true"
    android:canTakeScreenshot="true"
    android:description="@string/screen_description"
    android:notificationTimeout="0" />
