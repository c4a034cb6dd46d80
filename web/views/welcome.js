// The first-run guide. Each choice applies at once, and every step can be passed over.
import { fill, h } from "../dom.js";
import { request } from "../hob.js";
import { go } from "../router.js";
import { attempt, button, messageOf } from "../ui.js";
import { _ } from "../words.js";
import { makeSteps } from "./welcome-steps.js";

/** @param {HTMLElement} root */
function mount(root) {
  const steps = makeSteps();
  const titles = steps.map(({ title }) => h("h1", { tabindex: -1 }, title));
  const pages = steps.map(({ picture, blurb, body }, i) =>
    h(
      "section",
      { hidden: true },
      h("header", {}, picture, titles[i], h("p", { class: "soft" }, blurb)),
      body,
    ),
  );
  const dots = steps.map(() => h("span"));
  const count = h("span", { class: "unseen" });
  const problem = h("p", { class: "banner bad", role: "alert" });
  const back = button(_("Back"), () => turn(at - 1), { kind: "quiet previous", icon: "back" });
  const skip = button(_("Skip the guide"), () => go("chat"), { kind: "quiet" });
  const onward = h("span");
  let at = 0;

  /** @param {number} to */
  async function turn(to) {
    const isTurned = to !== at;

    if (isTurned) steps[at].hide?.();
    at = to;
    pages.forEach((page, i) => (page.hidden = i !== at));
    dots.forEach((dot, i) => dot.classList.toggle("now", i === at));
    back.hidden = at === 0;
    skip.hidden = at > 0;
    fill(problem);
    fill(count, _("Step {number} of {count}", { number: at + 1, count: steps.length }));
    fill(onward, at === steps.length - 1 ? _("Start talking") : _("Next"));
    if (isTurned) {
      root.scrollTo(0, 0);
      titles[at].focus();
    }
    await steps[at].show?.();
  }

  async function next() {
    try {
      fill(problem);
      if ((await steps[at].leave?.()) === false) return;
    } catch (error) {
      fill(problem, messageOf(error));
      problem.scrollIntoView({ block: "center" });
      return;
    }
    if (at < steps.length - 1) return turn(at + 1);
    at = 0;
    go("chat");
  }

  root.append(
    ...pages,
    problem,
    h(
      "footer",
      {},
      h("div", {}, back, skip),
      h("div", { class: "dots" }, dots, count),
      h("div", {}, button(onward, next, { kind: "primary" })),
    ),
  );
  return {
    show: () => Promise.all([turn(at), request("welcome.shown")]),
    hide: () => steps[at].hide?.(),
  };
}

/** A card that was opened for something else goes there. */
function start() {
  if (location.hash) return;
  attempt(async () => (await request("welcome.state")).is_due && !location.hash && go("welcome"));
}

/** @type {import("../router.js").View} */
export default { name: "welcome", title: _("Welcome"), icon: "looks", start, mount };
