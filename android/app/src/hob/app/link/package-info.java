/** Notifications, the screen lock's prompt, and the phone's end of the link. */
package hob.app.link;
