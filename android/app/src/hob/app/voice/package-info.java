/** The microphone, the speaker, and the phone's own speech engines. */
package hob.app.voice;
