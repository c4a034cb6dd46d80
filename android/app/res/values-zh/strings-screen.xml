<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="screen_description">Hob 会读取屏幕、点按和输入，以完成你的要求。读到的内容会发给你选择的模型。付款、发送或删除之前，它会先征求你的同意。</string>
</resources>
