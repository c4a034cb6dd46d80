<?xml version="1.0" encoding="utf-8"?>
<!-- The card is served on loopback. The core makes its own connections, which this does not govern. -->
<network-security-config>
    <domain-config cleartextTrafficPermitted="true">
        <domain includeSubdomains="false">127.0.0.1</domain>
    </domain-config>
</network-security-config>
