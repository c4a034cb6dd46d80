// A chat with the other computer's models. That computer keeps the history.
import { fill, h } from "../../dom.js";
import { on, request } from "../../hob.js";
import { button, empty, iconButton, messageOf, sendOnEnter } from "../../ui.js";
import { _ } from "../../words.js";

/** @typedef {{asking: AbortController, answer: HTMLElement}} Answering */

/** @param {string} text */
function exchange(text) {
  const answer = h("p", { class: "answer text" });
  const element = h(
    "article",
    { "aria-busy": "true" },
    h("p", { class: "bubble text" }, h("span", { class: "unseen" }, _("You:"), " "), text),
    answer,
  );

  return { element, answer };
}

function modelPicker() {
  const element = h("select", { class: "grow", "aria-label": _("Model") });
  let shown = "";

  /** @param {{id: string, label?: string}[]} models */
  function show(models) {
    const chosen = element.value;

    if (JSON.stringify(models) === shown || models.length === 0) return;
    shown = JSON.stringify(models);
    fill(
      element,
      models.map(({ id, label }) =>
        h("option", { value: id, selected: id === chosen }, label || id),
      ),
    );
  }

  return { element, show };
}

export function conversation() {
  const picker = modelPicker();
  const log = h("div", { class: "stack", role: "log", "aria-label": _("Messages") });
  const words = h("textarea", {
    rows: 2,
    "aria-label": _("Your message"),
    placeholder: _("Ask a model of your computer"),
  });
  const send = iconButton("send", _("Send"), () => void ask(), "primary");
  const stop = iconButton("stop", _("Stop"), () => underWay?.asking.abort(), "primary");
  const box = h("div", { class: "keys" }, words, send, stop);
  const afresh = button(_("Start afresh"), reset, { kind: "quiet", icon: "add" });
  const bar = h("div", { class: "row" }, picker.element, afresh);
  const away = h("p", { class: "banner" }, _("Chat needs the connection."));
  const none = empty(
    _("No model is shared"),
    _("To chat here, allow chat and a model in that computer's settings for phones."),
  );
  /** @type {Answering | undefined} */
  let underWay;

  /** @param {Answering | undefined} now */
  function setUnderWay(now) {
    const hadFocus = box.contains(document.activeElement);

    underWay = now;
    send.hidden = Boolean(now);
    stop.hidden = !now;
    if (hadFocus) words.focus();
    box.scrollIntoView({ block: "nearest" });
  }

  async function ask() {
    const text = words.value.trim();
    const { element, answer } = exchange(text);
    const asking = new AbortController();

    if (!text || underWay) return;
    words.value = "";
    log.append(element);
    setUnderWay({ asking, answer });
    try {
      const model = picker.element.value;

      fill(answer, (await request("joined", { do: "chat", model, text }, asking.signal)).text);
    } catch (error) {
      const { aborted } = asking.signal;

      element.append(
        h(
          "p",
          { class: aborted ? "soft" : "banner bad" },
          aborted ? _("Stopped.") : messageOf(error),
        ),
      );
      if (!aborted) words.value = [text, words.value].filter(Boolean).join("\n");
    }
    element.removeAttribute("aria-busy");
    setUnderWay(undefined);
  }

  async function reset() {
    underWay?.asking.abort();
    await request("joined", { do: "chat-reset" });
    fill(log);
    words.focus();
  }

  /** @param {any} computer */
  function show({ joined, connected, models = [] }) {
    if (!joined) fill(log);
    picker.show(models);
    away.hidden = connected;
    none.hidden = !connected || models.length > 0;
    bar.hidden = box.hidden = !connected || models.length === 0;
  }

  stop.hidden = true;
  sendOnEnter(words, ask);
  on("joined.chat", ({ text }) => {
    const wasInView = box.getBoundingClientRect().top < innerHeight;

    underWay?.answer.append(text);
    if (underWay && wasInView) box.scrollIntoView({ block: "nearest" });
  });
  return {
    title: _("Chat"),
    element: h("div", { class: "talk stack" }, bar, log, away, none, box),
    refresh() {},
    show,
  };
}
