/** What any program needs of its system: names, keys, the time zone, and to stay awake. */
package hob.app.system;
