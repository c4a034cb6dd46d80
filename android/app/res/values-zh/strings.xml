<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="life_channel">Hob 正在运行</string>
    <string name="life_idle">Hob 已就绪</string>
    <string name="life_busy">Hob 正在工作</string>
    <string name="life_failing">Hob 无法启动，将继续重试</string>
    <string name="life_stop">停止</string>
</resources>
