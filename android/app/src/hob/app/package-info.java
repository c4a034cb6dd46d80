/** The app's shell: it keeps the core running, and does for it what only the framework can. */
package hob.app;
