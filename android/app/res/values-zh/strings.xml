<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="life_channel">Hob 正在运行</string>
    <string name="life_idle">Hob 已就绪</string>
    <string name="life_busy">Hob 正在工作</string>
    <string name="life_failing">Hob 无法启动，将继续重试</string>
    <string name="life_stop">停止</string>
    <string name="share_text">分享的文本.txt</string>
    <string name="share_too_big">“%1$s”超过了 %2$d MB。</string>
    <string name="share_too_many">一次最多分享 %d 个文件。</string>
    <string name="share_unreadable">Hob 无法读取分享的内容。请在聊天中添加附件。</string>
</resources>
