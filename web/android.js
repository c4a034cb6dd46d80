// What the Android app's card has beyond the desktop's. The app only ever dispatches events here.
import { go } from "./router.js";

/**
 * One step back: out of a dialog, the menu, a detail, and then the view.
 * @returns {boolean} Whether there was one to take.
 */
function stepBack() {
  const dialog = [...document.querySelectorAll("dialog")].filter(({ open }) => open).pop();
  const menu = /** @type {HTMLElement | null} */ (document.querySelector(".shell.open .menu"));
  const [view, ...detail] = location.hash.slice(1).split("/");

  if (dialog) {
    if (dialog.dispatchEvent(new Event("cancel", { cancelable: true }))) dialog.close();
  } else if (menu) menu.click();
  else if (detail.length > 0) go(view);
  else if (view && view !== "chat") go("chat");
  else return false;
  return true;
}

export function settleOnAndroid() {
  document.documentElement.dataset.android = "";
  addEventListener("cardback", (event) => stepBack() && event.preventDefault());
}
