/** The accessibility service: it reads, touches and types as the core asks. */
package hob.app.screen;
