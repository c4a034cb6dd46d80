<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.hob.Hob</id>
  <name>Hob</name>
  <summary>A personal agent that operates your apps</summary>
  <summary xml:lang="zh-CN">替你操作应用的个人助手</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>Apache-2.0</project_license>
  <description>
    <p>
      Ask Hob for something, and it does it in your real apps: it reads the window in front, clicks
      and types, and tells you the result. It asks before it pays, sends or deletes.
    </p>
    <p xml:lang="zh-CN">把事情交给 Hob，它会在你真实的应用里完成：读取前台窗口、点击、输入，再告诉你结果。付款、发送或删除之前，它会先问你。</p>
    <p>
      It hears and speaks, keeps a sealed notebook, and keeps its promises on a schedule. It thinks
      with a local model, which it downloads on first use, or with a model server of your choice.
    </p>
    <p xml:lang="zh-CN">它能听会说，有一本加密的笔记，并会按时兑现承诺。它可以使用首次运行时下载的本地模型，也可以使用你选择的模型服务器。</p>
  </description>
  <launchable type="desktop-id">hob.desktop</launchable>
  <provides>
    <binary>hob</binary>
  </provides>
  <translation type="gettext">hob</translation>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2026-12-31"/>
  </releases>
</component>
