// What the Android app's card has beyond the desktop's. The app only ever dispatches events here.
import { h } from "./dom.js";
import { request } from "./hob.js";
import { go } from "./router.js";
import { button, sheet } from "./ui.js";
import { _ } from "./words.js";

/**
 * One step back: out of a dialog, the menu, a detail or a step of the guide, and then the view.
 * @returns {boolean} Whether there was one to take.
 */
function stepBack() {
  const dialog = [...document.querySelectorAll("dialog")].filter(({ open }) => open).pop();
  const menu = /** @type {HTMLElement | null} */ (document.querySelector(".shell.open .menu"));
  const previous = /** @type {HTMLElement | null} */ (document.querySelector(".previous"));
  const [view, ...detail] = location.hash.slice(1).split("/");

  if (dialog) {
    if (dialog.dispatchEvent(new Event("cancel", { cancelable: true }))) dialog.close();
  } else if (menu) menu.click();
  else if (previous?.offsetParent) previous.click();
  else if (detail.length > 0) go(view);
  else if (!["", "chat", "welcome"].includes(view)) go("chat");
  else return false;
  return true;
}

export function quitButton() {
  const title = _("Quit Hob");
  const outcome = _("Until you open Hob again, it has no ball and brings no reminder or approval.");
  const submit = () => request("android.quit");

  return button(title, () => void sheet({ title, action: title, submit }, h("p", {}, outcome)), {
    kind: "quiet quit",
    icon: "close",
  });
}

export function settleOnAndroid() {
  document.documentElement.dataset.android = "";
  addEventListener("cardback", (event) => stepBack() && event.preventDefault());
}
