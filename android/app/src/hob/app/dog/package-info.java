/** The robot dog's dongle on USB, and the phone's motion sensors. */
package hob.app.dog;
