/**
 * The few names of androidx.test that Robolectric calls, since that library is not on Maven
 * Central. They only feed Espresso, which these tests do not use, so they do nothing.
 */
package androidx.test;
