// Links that restore an explainer: page.html#explainer-cashout?target=3&rtp=96.5
// The settings follow the #, so they reach no server. A link sets controls and nothing else.
import { frameFor, isEmbedded } from "./embed.js";
import STARTS from "./released-starts.json";
import { copy } from "./storage.js";

export function linkTo(explainer, withSecrets) {
  const settings = new URLSearchParams();
  const secret = explainer.controls.fields.filter((f) => explainer.controls.isSecret(f)).map((f) => f.name);
  for (const [name, value] of Object.entries(explainer.controls.typed)) {
    if ((!withSecrets && secret.includes(name)) || explainer.find(`[name="${name}"][data-private]`)) continue;
    settings.set(name, Array.isArray(value) ? value.map((reel) => reel.join("-")).join("_") : value);
  }
  const withheld = secret.length && !withSecrets ? `&withheld=${secret}` : "";
  return `${location.href.split(/[?#]/)[0]}#${explainer.element.id}?${settings}${withheld}`;
}

// What a link sets. What it leaves out is as it was at the release, where a card now opens at another setting.
export function settingsIn(explainer, hash) {
  const settings = new URLSearchParams(hash.split("?").slice(1).join("?"));
  const typed = `${settings}` ? { ...STARTS[explainer.name] } : {};
  for (const [name, now] of Object.entries(explainer.controls.typed)) {
    const value = settings.get(name);
    if (value === null || explainer.find(`[name="${name}"][data-private]`)) continue;
    typed[name] = Array.isArray(now) ? value.split("_").map((reel) => reel.split("-")) : value;
  }
  return typed;
}

function follow(explainer) {
  const prefix = `#${explainer.element.id}?`;
  if (!location.hash.startsWith(prefix)) return;
  const [settings, typed] = [new URLSearchParams(location.hash.slice(prefix.length)), settingsIn(explainer, location.hash)];
  // A secret that was left out is asked for, rather than replaced by the book's example.
  for (const field of explainer.controls.fields) {
    const named = settings.get("withheld")?.split(",").includes(field.name);
    if ((named || "secret" in field.dataset) && settings.has("withheld")) typed[field.name] ??= "";
  }
  explainer.controls.apply(typed, true);
  // In a frame the link is the teacher's, and stays. Scrolling would move the page around the frame.
  if (isEmbedded) return;
  if (explainer.controls.folded.length) explainer.view.more.open = true;
  // After a move, a reload or Back must not apply the link again over the reader's own settings.
  const followed = location.hash;
  const forget = () => location.hash === followed && history.replaceState(null, "", `#${explainer.element.id}`);
  explainer.addEventListener("moved", forget, { once: true });
  const reveal = () => explainer.element.scrollIntoView({ behavior: "instant" });
  reveal();
  document.fonts.ready.then(() => Math.abs(explainer.element.getBoundingClientRect().top) < 300 && reveal());
}

export function addLink(explainer) {
  const panel = explainer.find("[data-panel=link]");
  const [box, consent, frame] = panel.querySelectorAll("input");
  const write = () => {
    const own = explainer.controls.fields.some((field) => field.value && explainer.controls.isSecret(field));
    consent.parentElement.hidden = !own;
    consent.checked &&= own;
    explainer.find(".gm-without-edit").hidden = !explainer.edited;
    box.value = linkTo(explainer, consent.checked);
    if (!panel.hidden) frame.value = frameFor(explainer.element, box.value);
  };
  for (const change of ["moved", "shown"]) explainer.addEventListener(change, write);
  // Consent is for one seed, and not for the next that is pasted.
  explainer.controls.listen("input", ({ target }) => "secret" in target.dataset && (consent.checked = false), true);
  consent.addEventListener("change", write);
  panel.addEventListener("toggle", write);
  explainer.on("copy", (button) => copy(box, button));
  explainer.on("copy-frame", (button) => copy(frame, button));
  if (isEmbedded) explainer.on("reset", () => follow(explainer));
  addEventListener("hashchange", () => follow(explainer));
  write();
  follow(explainer);
}
