// The phone link: pairing, and what phones get.
import { h } from "../dom.js";
import { on } from "../hob.js";
import { sections, settled } from "../listing.js";
import { heading } from "../ui.js";
import { _ } from "../words.js";
import { hub } from "./phone/hub.js";
import { phones } from "./phone/phones.js";
import { services, sharing } from "./phone/sharing.js";
import { settingsPanel } from "./phone/switches.js";

/** @param {HTMLElement} root */
async function build(root) {
  const panel = await settingsPanel();
  const parts = sections("phone", {
    phones: phones(panel),
    sharing: sharing(panel),
    services: services(panel),
    hub: hub(panel),
  });
  const follow = (/** @type {() => unknown} */ refresh) =>
    settled(() => root.hidden || Promise.resolve(refresh()).catch(() => undefined));
  const followPhones = follow(parts.refresh);

  // Its rows look as those of the settings do.
  root.append(h("div", { class: "settings stack" }, parts.elements));
  on("settings", follow(panel.refresh));
  on("language", followPhones);
  on("board", ({ topic }) => topic === "phones" && followPhones());
  return { panel, parts };
}

/** @param {HTMLElement} root */
function mount(root) {
  /** @type {ReturnType<typeof build> | undefined} */
  let building;

  /** @param {string} detail */
  async function show(detail) {
    building ??= build(root).catch((error) => {
      building = undefined;
      throw error;
    });

    const { panel, parts } = await building;
    await Promise.all([parts.show(detail), panel.refresh()]);
  }

  root.append(heading(_("Phone"), _("Answer Hob and your coding agents from your phone.")));
  return { show };
}

/** @type {import("../router.js").View} */
export default { name: "phone", title: _("Phone"), icon: "phone", mount };
