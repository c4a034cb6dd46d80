// The conversation so far: exchanges from the record and from the bus, with folded topics as cards.
import { fill, h } from "../../dom.js";
import { request } from "../../hob.js";
import { icon } from "../../icons.js";
import { button, sheet } from "../../ui.js";
import { _, moment, say } from "../../words.js";
import { Exchange } from "./exchange.js";

const PAGE_ROWS = 60;

/**
 * @param {any} topic
 * @param {Exchange} exchange
 */
function holds(topic, { ts }) {
  return ts >= topic.began && ts <= topic.ts;
}

/**
 * A link to each page that the topic made and that is still kept, at the version where it left off.
 * @param {any} topic
 * @param {any[]} pages
 */
function pageLinks({ page_ids: made = [] }, pages) {
  return pages.map(({ ids, title }) => {
    const id = made.find((/** @type {number} */ each) => ids.includes(each));

    return id && h("a", { class: "button", href: `#pages/${id}` }, icon("pages"), title);
  });
}

export class Log {
  element = h("div", { class: "log", role: "log", "aria-label": _("Conversation") });
  /** Oldest first. @type {Exchange[]} */
  #exchanges = [];
  /** @type {any[]} */
  #topics = [];
  /** @type {any[]} */
  #pages = [];
  /** @type {Set<number>} */
  #openTopics = new Set();
  /** The id before which the record goes on; 0 if it does not. */
  #before = 0;
  #showsPast = false;
  #blank;
  #draft;

  /**
   * @param {HTMLElement} blank Shows while the conversation is empty.
   * @param {(text: string) => void} draft Begins a request for the person.
   */
  constructor(blank, draft) {
    this.#blank = blank;
    this.#draft = draft;
  }

  /**
   * @param {string} trust
   * @param {number} [ts]
   */
  #make(trust, ts = Date.now()) {
    return new Exchange(ts, trust, (exchange) => this.#erase(exchange));
  }

  /** @param {string} trust */
  begin(trust) {
    const exchange = this.#make(trust);

    this.#exchanges.push(exchange);
    if (this.#blank.isConnected) this.#lay();
    else this.element.append(exchange.element);
    return exchange;
  }

  /** @param {Exchange} exchange */
  drop(exchange) {
    this.#exchanges = this.#exchanges.filter((other) => other !== exchange);
    this.#lay();
  }

  /** @param {number} [before] */
  async #fetch(before) {
    const { items, more } = await request("chat.history", { limit: PAGE_ROWS, before });
    // An answer whose request is on the next page waits for it.
    const isTorn = more && items.length > 1 && items.at(-1).role === "assistant";
    const rows = isTorn ? items.slice(0, -1) : items;
    /** @type {Exchange[]} */
    const found = [];

    for (const row of rows.filter((/** @type {any} */ row) => !row.body).reverse()) {
      const last = found.at(-1);
      const answers = row.role === "assistant" && row.caller === "user_turn";
      const joins = answers && last?.request && !last.answer && !last.isLast;
      const exchange = joins ? last : this.#make(row.caller, row.ts);

      if (!joins) found.push(exchange);
      if (row.role === "user") exchange.ask(row.text, row.photos ?? 0, row.documents);
      else exchange.end({ answer: row.text });
      exchange.ids.push(row.id);
      exchange.isLast = Boolean(row.cleared);
    }
    return { found, before: more ? rows.at(-1).id : 0 };
  }

  /** Reads the newest part of the record. What is on the page keeps its steps and photos. */
  async load() {
    const known = new Set(this.#exchanges);
    const [{ found, before }, topics, pages] = await Promise.all([
      this.#fetch(),
      request("chat.topics"),
      request("pages.list").catch(() => []),
    ]);
    const isUnderWay = (/** @type {Exchange} */ exchange) =>
      !known.has(exchange) || exchange.element.hasAttribute("aria-busy");
    const merged = found.map((fresh) => {
      // An import brings other rows under the same ids.
      const old = this.#exchanges.find(
        ({ ids, ts }) => ts === fresh.ts && ids.join() === fresh.ids.join(),
      );

      return old ? Object.assign(old, { isLast: fresh.isLast }) : fresh;
    });

    this.#exchanges = [...merged, ...this.#exchanges.filter(isUnderWay)];
    this.#topics = topics;
    this.#pages = pages;
    this.#before = before;
    this.#lay();
  }

  /**
   * Finds a turn that has just ended in the record.
   * @param {Exchange} exchange
   */
  async identify(exchange) {
    const { found } = await this.#fetch();
    const taken = new Set(this.#exchanges.flatMap(({ ids }) => ids));
    const stored = found.find(
      ({ ids, request, trust }) =>
        !taken.has(ids[0]) &&
        trust === exchange.trust &&
        (request === exchange.request || !exchange.request),
    );

    if (!stored) return;
    Object.assign(exchange, { ids: stored.ids, ts: stored.ts });
    if (!exchange.request && stored.request) exchange.ask(stored.request, 0);
  }

  async afresh() {
    this.#showsPast = false;
    await request("chat.afresh");
  }

  async #showEarlier() {
    const first = this.#visible()[0];

    if (this.#visible().length === this.#exchanges.length) {
      const { found, before } = await this.#fetch(this.#before);

      this.#exchanges.unshift(...found);
      this.#before = before;
    }
    this.#showsPast = true;
    this.#lay();
    this.element.parentElement?.focus();
    first?.element.scrollIntoView({ block: "center" });
  }

  /** @param {Exchange} exchange */
  async #erase(exchange) {
    const submit = () => exchange.ids.length && request("chat.erase", { ids: exchange.ids });
    const title = _("Erase this exchange?");
    const warning = _("It leaves the record and the conversation. A note may still mention it.");

    if (await sheet({ title, action: _("Erase"), kind: "danger", submit }, h("p", {}, warning))) {
      this.drop(exchange);
      this.element.parentElement?.focus();
    }
  }

  /** @param {any} topic */
  async #eraseTopic({ id }) {
    const submit = () => request("chat.erase_topic", { id });
    const title = _("Erase this topic?");
    const warning = _("Hob forgets its summary. What was said stays in the record.");

    if (await sheet({ title, action: _("Erase"), kind: "danger", submit }, h("p", {}, warning))) {
      this.element.parentElement?.focus();
    }
  }

  /**
   * @param {any} topic
   * @param {Exchange[]} exchanges
   */
  #fold(topic, exchanges) {
    // Without its title, which is the model's and must not pass for the person's words.
    const resumption = _("Read back topic {id}, and let us go on with it.", topic);
    const card = h(
      "details",
      { class: "topic panel", open: this.#openTopics.has(topic.id) },
      h(
        "summary",
        {},
        icon("next"),
        h(
          "span",
          { class: "grow" },
          h("strong", {}, topic.title),
          h("span", { class: "soft" }, topic.summary),
        ),
        h("time", { class: "soft small" }, moment(topic.ts)),
      ),
      exchanges.map(({ element }) => element),
      h(
        "div",
        { class: "row" },
        pageLinks(topic, this.#pages),
        button(_("Go on with it"), () => this.#draft(say(resumption)), {
          kind: "quiet",
          icon: "chat",
        }),
        button(_("Erase the topic"), () => this.#eraseTopic(topic), {
          kind: "quiet",
          icon: "remove",
        }),
      ),
    );

    card.addEventListener("toggle", () => this.#openTopics[card.open ? "add" : "delete"](topic.id));
    return card;
  }

  #visible() {
    const start = this.#exchanges.map(({ isLast }) => isLast).lastIndexOf(true) + 1;

    return this.#showsPast ? this.#exchanges : this.#exchanges.slice(start);
  }

  #lay() {
    const visible = this.#visible();
    const hasEarlier = this.#before > 0 || visible.length < this.#exchanges.length;
    const nodes = visible.map((exchange, i) => {
      const topic = this.#topics.find((candidate) => holds(candidate, exchange));
      const mark = exchange.isLast && h("p", { class: "afresh soft small" }, _("A fresh start"));

      if (!topic) return [exchange.element, mark];
      if (i > 0 && holds(topic, visible[i - 1])) return [mark];
      return [
        this.#fold(
          topic,
          visible.filter((other) => holds(topic, other)),
        ),
        mark,
      ];
    });

    fill(
      this.element,
      hasEarlier && button(_("Show earlier"), () => this.#showEarlier(), { kind: "quiet earlier" }),
      nodes,
      visible.length === 0 && this.#blank,
    );
  }
}
