// Hob's picture, drawn by the same code as the ball. The browser plays it, as an animated PNG.
import { h } from "./dom.js";
import { bytesOf, on, request } from "./hob.js";
import { state } from "./state.js";

/** @typedef {{size: number, look?: string, mood?: string, outfit?: string}} Sitting */
/** @typedef {{sitting: Sitting, isRow: boolean, wanted?: string}} Frame */

/** Hats and props reach outside a portrait's box. portrait.css has the same figure. */
const OVERHANG = 1.25;
const MAX_SIDE = 512;
const MAX_KEPT = 48;

const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {Map<string, Promise<string>>} Addresses of pictures, the least lately used first. */
const kept = new Map();
/** @type {WeakMap<HTMLImageElement, Frame>} */
const frames = new WeakMap();
/** @type {Set<WeakRef<HTMLImageElement>>} */
const images = new Set();
let isTalking = false;

/** @param {Record<string, any>} order */
async function paint(order) {
  const { png } = await request("looks.portrait", order);

  return URL.createObjectURL(new Blob([bytesOf(png)], { type: "image/png" }));
}

/** @param {Record<string, any>} order */
function picture(order) {
  const key = JSON.stringify(order);
  const address = kept.get(key) ?? paint(order);

  kept.delete(key);
  kept.set(key, address);
  address.catch(() => kept.delete(key));
  if (kept.size > MAX_KEPT) {
    const [[oldest, dropped]] = kept;

    kept.delete(oldest);
    dropped.then(URL.revokeObjectURL, () => {});
  }
  return address;
}

/** @param {Frame} frame */
function orderFor({ sitting, isRow }) {
  return {
    size: Math.min(MAX_SIDE, Math.ceil(sitting.size * OVERHANG * Math.min(devicePixelRatio, 2))),
    look: sitting.look ?? state.ball,
    mood: sitting.mood ?? state.mood,
    outfit: sitting.outfit ?? state.outfit,
    // The season's outfit may be another tomorrow.
    day: new Date().getDate(),
    talking: sitting.mood ? sitting.mood === "speaking" : isTalking,
    animate: !isRow && !lessMotion.matches && !state.android,
  };
}

/** @param {HTMLImageElement} image */
async function refresh(image) {
  const frame = /** @type {Frame} */ (frames.get(image));
  const order = orderFor(frame);
  const key = JSON.stringify(order);

  if (!state.connected || frame.wanted === key) return;
  frame.wanted = key;
  try {
    // A still comes at once, and stands in while the film is made.
    for (const animate of order.animate && !kept.has(key) ? [false, true] : [order.animate]) {
      const address = await picture({ ...order, animate });

      if (frame.wanted !== key) return;
      image.src = address;
      image.dataset.shows = `${order.look} ${order.mood} ${order.outfit}`;
      image.classList.toggle("moving", animate);
    }
  } catch {
    if (frame.wanted !== key) return;
    frame.wanted = undefined;
    if (!image.src) image.src = "icon.svg";
  }
}

function refreshAll() {
  for (const reference of images) {
    const image = reference.deref();

    if (image) refresh(image);
    else images.delete(reference);
  }
}

/** @param {Frame} frame */
function hang(frame) {
  const { size } = frame.sitting;
  const image = h("img", { class: "portrait", alt: "", width: size, height: size });

  frames.set(image, frame);
  images.add(new WeakRef(image));
  refresh(image);
  return image;
}

/**
 * What is not given follows Hob as it is now.
 * @param {Sitting} sitting
 */
export function portrait(sitting) {
  return hang({ sitting, isRow: false });
}

/**
 * Changes what a portrait shows, with no blank in between.
 * @param {HTMLImageElement} image
 * @param {Partial<Sitting>} changes
 */
export function repose(image, changes) {
  Object.assign(/** @type {Frame} */ (frames.get(image)).sitting, changes);
  refresh(image);
}

/**
 * Still portraits that differ in one thing. They are cut from one picture.
 * @param {Sitting} sitting
 * @param {"look" | "mood" | "outfit"} varying
 * @param {string[]} names
 */
export function portraitRow(sitting, varying, names) {
  return names.map((_name, i) => {
    const image = hang({ sitting: { ...sitting, [varying]: names.join() }, isRow: true });

    image.style.objectPosition = `${(100 * i) / (names.length - 1)}% 0`;
    return image;
  });
}

on("state", refreshAll);
on("face", ({ talking }) => (isTalking = Boolean(talking)));
lessMotion.addEventListener("change", refreshAll);
