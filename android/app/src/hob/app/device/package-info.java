/** The phone besides its screen: sensors, records, notifications, the camera and alarms. */
package hob.app.device;
