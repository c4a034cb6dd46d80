// Lists that follow what Hob keeps, and the parts around them. Their looks are in style/listing.css.
import { fill, h, refill } from "./dom.js";
import { on } from "./hob.js";
import { icon } from "./icons.js";
import { state } from "./state.js";
import { iconButton, messageOf } from "./ui.js";
import { _, figure, moment } from "./words.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./words.js").Words} Words */

const PAGE_ITEMS = 40;
const SETTLE_MS = 150;

/**
 * Runs some work once its calls have paused.
 * @param {() => unknown} work
 */
export function settled(work) {
  let timer = 0;

  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, SETTLE_MS);
  };
}

/**
 * Refreshes a view that shows, at a steady pace. It waits for no pause, since a busy agent makes none.
 * @param {HTMLElement} root
 * @param {() => Promise<unknown>} refresh
 */
export function paced(root, refresh) {
  let due = 0;

  return () => {
    if (due || root.hidden || !state.connected) return;
    due = setTimeout(() => {
      due = 0;
      refresh().catch(() => undefined);
    }, SETTLE_MS);
  };
}

/** @param {Element} element */
function controlsOf(element) {
  return [...element.querySelectorAll("button, summary")].filter((e) => e instanceof HTMLElement);
}

/**
 * Gives a function that puts the focus back after its row has changed or gone.
 * @param {HTMLElement} frame
 * @param {HTMLElement} list
 */
function focusKeeper(frame, list) {
  /** @type {{key?: string, row: number, control: number} | undefined} */
  let last;

  document.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLElement) || target.closest("dialog")) return;

    const row = target.closest("li");
    last = !frame.contains(target)
      ? undefined
      : {
          key: row?.dataset.key,
          row: row ? [...list.children].indexOf(row) : 0,
          control: row ? controlsOf(row).indexOf(target) : 0,
        };
  });
  return () => {
    const active = document.activeElement;

    if (!last || document.querySelector("dialog[open]")) return;
    if (active !== document.body && active?.checkVisibility()) return;

    const rows = [...list.querySelectorAll("li")];
    const row = rows.find(({ dataset }) => dataset.key === last?.key) ?? rows[last.row];
    const controls = controlsOf(row ?? rows.at(-1) ?? frame);
    (controls[last.control] ?? controls[0])?.focus();
    if (!frame.contains(document.activeElement)) frame.focus();
  };
}

/**
 * One page of a list. A row whose item has not changed is left alone, open or focused as it is.
 * @param {object} parts
 * @param {(range: {skip: number, limit: number}) => Promise<any[]>} parts.load
 * @param {(item: any) => Child} parts.row
 * @param {() => Child} parts.none For an empty list.
 * @param {(item: any) => unknown} [parts.key]
 */
export function listing({ load, row, none, key = (item) => item.id }) {
  const problem = h("p", { class: "banner bad", role: "alert" });
  const list = h("ul", { class: "list" });
  const blank = h("div", { hidden: true });
  const place = h("span", { class: "soft small" });
  const previous = iconButton("back", _("Previous page"), () => turn(-1));
  const next = iconButton("next", _("Next page"), () => turn(1));
  const leaves = h("div", { class: "row leaves", hidden: true }, previous, place, next);
  const element = h("div", { class: "stack listing", tabindex: -1 }, problem, list, blank, leaves);
  const refocus = focusKeeper(element, list);
  /** @type {Map<string, HTMLElement>} */
  let shown = new Map();
  let skip = 0;
  let latest = 0;
  let newest = Promise.resolve();

  /** @param {any[]} items */
  function draw(items) {
    shown = new Map(
      items.map((item) => {
        const print = JSON.stringify(item);

        return [print, shown.get(print) ?? h("li", { "data-key": key(item) }, row(item))];
      }),
    );

    const rows = [...shown.values()];
    refill(list, rows);

    const advice = h("div", {}, rows.length === 0 && none());
    if (advice.textContent !== blank.textContent) fill(blank, advice);
    blank.hidden = rows.length > 0;
  }

  /** Ends once the list is up to date, even if a later call overtakes it. */
  function refresh() {
    return (newest = reload(++latest));
  }

  /**
   * @param {number} mine
   * @returns {Promise<void>}
   */
  async function reload(mine) {
    /** @type {any[]} */
    let items;

    try {
      items = await load({ skip, limit: PAGE_ITEMS + 1 });
    } catch (error) {
      if (mine === latest && state.connected) fill(problem, messageOf(error));
      return;
    }
    if (mine !== latest) return newest;
    if (items.length === 0 && skip > 0) return turn(-1);
    fill(problem);
    draw(items.slice(0, PAGE_ITEMS));
    fill(place, figure(skip + 1), "–", figure(skip + shown.size));
    previous.disabled = skip === 0;
    next.disabled = items.length <= PAGE_ITEMS;
    leaves.hidden = previous.disabled && next.disabled;
    refocus();
  }

  /** @param {number} pages */
  async function turn(pages) {
    skip = Math.max(0, skip + pages * PAGE_ITEMS);
    element.focus({ preventScroll: true });
    await refresh();
    element.closest(".view")?.scrollTo(0, 0);
  }

  return {
    element,
    refresh,
    /** From the first page, as after a new filter. */
    restart() {
      skip = 0;
      return refresh();
    },
    /**
     * Shows what came of an action, whether or not it failed.
     * @param {Promise<unknown>} action
     */
    after: (action) => action.finally(refresh),
  };
}

/**
 * For a `load` that gets all the items at once.
 * @param {any[]} items
 * @param {{skip: number, limit: number}} range
 */
export function within(items, { skip, limit }) {
  return items.slice(skip, skip + limit);
}

/**
 * Refreshes a view that is showing: after those events, after any tool that may have changed
 * something, and when the person comes back to the window.
 * @param {HTMLElement} root
 * @param {() => unknown} refresh
 * @param {string[]} events
 */
export function followChanges(root, refresh, ...events) {
  const soon = settled(() => root.hidden || refresh());

  events.forEach((kind) => on(kind, soon));
  on("tool.end", ({ effect }) => effect === "read" || soon());
  // A dismissed keyring prompt also hands the focus back, and must not be raised again by that.
  addEventListener("focus", () => root.querySelector(".listing > .bad:not(:empty)") || soon());
}

/**
 * Shows while a hub is the brain.
 * @param {Words} words
 */
export function hubNotice(words) {
  const banner = h("p", { class: "banner warn", hidden: !state.remote }, words);

  on("state", () => (banner.hidden = !state.remote));
  return banner;
}

/**
 * @param {Words} label
 * @param {() => unknown} changed
 */
export function searchBox(label, changed) {
  const input = h("input", {
    type: "search",
    "aria-label": label,
    placeholder: label,
    oninput: settled(changed),
  });

  return { input, element: h("div", { class: "seek" }, icon("search"), input) };
}

/**
 * @param {Record<string, Words>} options By value.
 * @param {Record<string, any>} [attributes]
 * @param {string} [chosen]
 */
export function choice(options, attributes = {}, chosen) {
  return h(
    "select",
    attributes,
    Object.entries(options).map(([value, words]) =>
      h("option", { value, selected: value === chosen }, words),
    ),
  );
}

/**
 * The sections of a view, at #VIEW/NAME. The first is the default.
 * @param {string} view
 * @param {Record<string, {title: Child, element: HTMLElement, refresh: () => unknown}>} parts
 */
export function sections(view, parts) {
  const names = Object.keys(parts);
  const links = names.map((name) => h("a", { href: `#${view}/${name}` }, parts[name].title));
  let current = names[0];

  return {
    elements: [h("div", { class: "sections" }, links), ...names.map((name) => parts[name].element)],
    refresh: () => parts[current].refresh(),
    /** @param {string} detail */
    show(detail) {
      current = names.includes(detail) ? detail : names[0];
      names.forEach((name, i) => {
        parts[name].element.hidden = name !== current;
        links[i].ariaCurrent = name === current ? "page" : null;
      });
      return parts[current].refresh();
    },
  };
}

/**
 * A row that opens.
 * @param {Child} head
 * @param {Child[]} body
 */
export function unfolding(head, ...body) {
  return h(
    "details",
    { class: "grow unfolding" },
    h("summary", {}, h("div", { class: "grow" }, head), icon("next")),
    h("div", { class: "stack" }, ...body),
  );
}

/**
 * Terms and their values, without those that have none.
 * @param {[Words, Child][]} pairs
 */
export function facts(...pairs) {
  return h(
    "dl",
    { class: "facts small" },
    pairs
      .filter(([, value]) => value)
      .map(([term, value]) => [h("dt", {}, term), h("dd", { class: "text" }, value)]),
  );
}

/**
 * A line of small remarks, without those that are missing.
 * @param {Child[]} parts
 */
export function remarks(...parts) {
  return h(
    "p",
    { class: "soft small" },
    parts.filter(Boolean).map((part, i) => h("span", {}, i > 0 && " · ", part)),
  );
}

/** @param {string} time As the tools tell it: "2027-03-14 09:05". */
export function wallMoment(time) {
  return moment(Date.parse(time.replace(" ", "T")));
}
