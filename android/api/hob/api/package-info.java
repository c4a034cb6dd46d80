/** The check that the app uses only Android's public API, and guards what is newer than API 30. */
package hob.api;
