<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="screen_description">Hob reads the screen, taps and types to do what you ask. What it reads goes to the model that you chose. It asks before it pays, sends or deletes.</string>
</resources>
