// One change to a file, in a sheet.
import { h } from "../../dom.js";
import { revealed } from "../../reveal.js";
import { iconButton, newId, showModal } from "../../ui.js";
import { _, figure } from "../../words.js";

/** @param {{added?: number, removed?: number}} counts */
export function tally({ added = 0, removed = 0 }) {
  return h(
    "span",
    { class: "tally" },
    h("span", { class: "added" }, "+", figure(added)),
    " ",
    h("span", { class: "removed" }, "−", figure(removed)),
  );
}

/** @param {[string, string]} line */
function lineOf([kind, text]) {
  const words = h("span", {}, revealed(text.replace(/\r$/, "")));

  if (kind === "@") return h("div", { class: "hunk" }, h("span", {}), words);
  if (kind === "+") return h("ins", {}, h("span", {}, "+"), words);
  if (kind === "-") return h("del", {}, h("span", {}, "−"), words);
  return h("div", {}, h("span", {}), words);
}

/** @param {any} diff */
function caveat({ gone, tooLarge, truncated }) {
  if (gone) return _("This change is no longer kept.");
  if (tooLarge) return _("This change is too large to show line by line.");
  return truncated && _("Only the beginning is shown.");
}

/** @param {any} diff */
export function showDiff(diff) {
  const { name, isNew, lines = [] } = diff;
  const title = h("h2", { id: newId() }, name);
  const dialog = h("dialog", { class: "sheet diff", "aria-labelledby": title.id });
  const body = h(
    "div",
    { class: "lines", dir: "ltr", tabindex: 0, role: "group", "aria-label": _("The change") },
    lines.map(lineOf),
  );

  body.hidden = lines.length === 0;
  dialog.append(
    h(
      "div",
      { class: "row" },
      h(
        "div",
        { class: "row grow" },
        title,
        tally(diff),
        isNew && h("span", { class: "chip" }, _("Written whole")),
      ),
      iconButton("close", _("Close"), () => dialog.close()),
    ),
    h("p", { class: "banner" }, caveat(diff)),
    body,
  );
  showModal(dialog);
}
