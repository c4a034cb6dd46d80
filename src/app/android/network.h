/* An app can read neither the name servers nor the proxy, so GIO asks the shell for both. That way
 * VPNs, Private DNS and PAC files apply. Call each once, before any connection. */
#pragma once

void android_resolver_install(void);
void android_proxy_install(void);
