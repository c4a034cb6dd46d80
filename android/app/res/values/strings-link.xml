<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="link_approvals">Approvals and questions</string>
    <string name="link_reminders">Reminders</string>
    <string name="link_messages">Messages</string>
    <string name="link_no_stage">Android did not let Hob ask. Open Hob, and try again.</string>
</resources>
