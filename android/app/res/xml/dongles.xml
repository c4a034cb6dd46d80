<?xml version="1.0" encoding="utf-8"?>
<!-- The bridges on Arduino Nanos and their clones, in decimal: CH340, CH9102, FT232R, CP2102. -->
<resources>
    <usb-device vendor-id="6790" product-id="29987" />
    <usb-device vendor-id="6790" product-id="21972" />
    <usb-device vendor-id="1027" product-id="24577" />
    <usb-device vendor-id="4292" product-id="60000" />
    <!-- Prolific's PL2303, and all of Arduino's own. -->
    <usb-device vendor-id="1659" product-id="8963" />
    <usb-device vendor-id="9025" />
</resources>
