<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="face_starting">Hob 正在醒来…</string>
    <string name="face_cannot_open">Hob 无法打开卡片</string>
    <string name="face_no_core">核心尚未启动，Hob 会继续尝试。请确认手机还有剩余空间，或在“应用信息”中强行停止 Hob 后重新打开。不要卸载或清除存储空间：那会抹掉它记得的一切。</string>
    <string name="face_no_web_view">卡片需要 Android System WebView。请启用或更新该应用。</string>
    <string name="face_again">重试</string>
    <string name="face_app_info">打开应用信息</string>
    <string name="face_no_screen">这部手机没有该页面。请在“设置”中查找。</string>
    <string name="face_not_saved">文件未保存：%s</string>
</resources>
