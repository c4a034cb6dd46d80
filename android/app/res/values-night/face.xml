<?xml version="1.0" encoding="utf-8"?>
<resources>
    <color name="card_ground">#ff171412</color>
</resources>
