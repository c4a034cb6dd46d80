// One turn on the page: the request, the steps taken, and the answer.
import { linkedAdvice } from "../../advice.js";
import { fill, h } from "../../dom.js";
import { icon } from "../../icons.js";
import { state } from "../../state.js";
import { iconButton, toast } from "../../ui.js";
import { _, caller, moment } from "../../words.js";

/** @typedef {import("../../dom.js").Child} Child */

export class Exchange {
  /** Its rows in the record. @type {number[]} */
  ids = [];
  /** A fresh conversation starts after it. */
  isLast = false;
  request = "";

  #asked = h("div", { class: "asked" });
  #doing = h("span", { class: "grow" });
  #steps = h("ol");
  #work = h(
    "details",
    { class: "work", hidden: true },
    h("summary", {}, icon("next"), this.#doing),
    this.#steps,
  );
  #answer = h("p", { class: "answer text" });
  #after = h("div", { class: "after" });
  #stepCount = 0;
  #isStreaming = false;

  /**
   * @param {number} ts
   * @param {string} trust
   * @param {(exchange: Exchange) => unknown} erase
   */
  constructor(ts, trust, erase) {
    this.ts = ts;
    this.trust = trust;
    this.element = h(
      "article",
      { class: "exchange" },
      this.#asked,
      this.#work,
      this.#answer,
      this.#after,
      h(
        "div",
        { class: "foot soft small" },
        h("time", {}, moment(ts)),
        trust !== "user_turn" &&
          h("span", { class: "chip accent" }, _("For {caller}", { caller: caller(trust) })),
        iconButton("copy", _("Copy the answer"), async () => {
          await navigator.clipboard.writeText(this.answer);
          toast(_("Copied."));
        }),
        iconButton("remove", _("Erase this exchange"), () => erase(this)),
      ),
    );
  }

  get answer() {
    return this.#answer.textContent ?? "";
  }

  /**
   * @param {string} text
   * @param {string[] | number} photos Only their number is kept in the record.
   * @param {string[] | number} documents Their names; or in the record, their number.
   */
  ask(text, photos, documents = 0) {
    this.request = text;
    fill(
      this.#asked,
      Array.isArray(photos)
        ? h(
            "div",
            { class: "photos" },
            photos.map((src, i) => h("img", { src, alt: _("Photo {number}", { number: i + 1 }) })),
          )
        : photos > 0 && h("span", { class: "chip" }, _("Photos: {count}", { count: photos })),
      Array.isArray(documents)
        ? h(
            "div",
            { class: "papers" },
            documents.map((name) => h("span", { class: "chip" }, h("span", {}, name))),
          )
        : documents > 0 &&
            h("span", { class: "chip" }, _("Documents: {count}", { count: documents })),
      h("p", { class: "bubble text" }, h("span", { class: "unseen" }, _("You:"), " "), text),
    );
  }

  /** @param {Child} what */
  busy(what) {
    this.element.setAttribute("aria-busy", "true");
    this.#work.hidden = false;
    fill(this.#doing, what);
  }

  /** @param {{kind: string, text: string}} piece */
  stream({ kind, text }) {
    if (kind === "done") this.#isStreaming = false;
    if (kind !== "text" && kind !== "code") return;
    if (!this.#isStreaming) fill(this.#answer);
    this.#isStreaming = true;
    this.#answer.append(text);
  }

  /** @param {string} text What it said on the way, which is not the answer. */
  remark(text) {
    this.#steps.append(h("li", { class: "remark text" }, text));
  }

  /** @param {{doing: string, subject?: string, error?: string}} call */
  step({ doing, subject, error }) {
    this.#stepCount++;
    this.#steps.append(
      h(
        "li",
        { class: error && "failed" },
        icon(error ? "close" : "tick"),
        h("span", {}, doing, subject && ` “${subject}”`, error && h("small", {}, error)),
      ),
    );
  }

  /** @param {Node} node */
  add(node) {
    this.#after.append(node);
  }

  /** @param {{answer?: string, error?: string, stopped?: boolean}} outcome */
  end({ answer, error, stopped }) {
    const count = this.#stepCount;

    this.element.removeAttribute("aria-busy");
    this.#work.hidden = this.#steps.childElementCount === 0;
    fill(this.#doing, count <= 1 ? _("1 step") : _("{count} steps", { count }));
    if (answer !== undefined) fill(this.#answer, answer);
    if (!error) return;

    // A hub's advice is about its own settings, which are not in this card.
    const isHubs = state.remote && !/hob (?:config set (?:hub_|brain)|inbox)/.test(error);
    const advice = isHubs ? error : linkedAdvice(error);
    this.add(h("p", { class: stopped ? "soft" : "banner bad text" }, advice));
  }
}
