/** Hob's face on the phone: the ball's overlays and the card. The core says what they show. */
package hob.app.face;
