<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="link_approvals">批准与提问</string>
    <string name="link_reminders">提醒</string>
    <string name="link_messages">消息</string>
    <string name="link_no_stage">Android 未允许 Hob 询问。请打开 Hob 后重试。</string>
</resources>
