// The switch between editions. It keeps the reader's place, and their settings are in a storage that
// the editions share. A browser that prefers another edition is offered it once.
import { linkTo } from "./link.js";
import { isFirstTime, noteForTab, tabNote } from "./storage.js";

const top = (part) => part.getBoundingClientRect().top;
const readingLine = () => innerHeight / 3;

// The sections and cards, which have the same ids in every edition.
function landmarks() {
  const isShown = (part) => part.offsetParent && !part.parentElement.closest("details:not([open])");
  return [...document.querySelectorAll("article :is(section, [data-explainer])[id]")].filter(isShown);
}

// How far it is from a landmark to the next.
function lengthOf(part) {
  const parts = landmarks();
  const next = parts[parts.indexOf(part) + 1];
  return (next ? top(next) : part.closest("article").getBoundingClientRect().bottom) - top(part);
}

// The end of the other edition's address. Within a section, the tab notes how far the reader has come.
function leave() {
  const parts = landmarks();
  const here = parts.findLast((part) => top(part) < readingLine());
  if (document.querySelector("[data-homework]")) return location.hash;
  if (here?.explainer && here.getBoundingClientRect().bottom > readingLine()) {
    const { looking } = here.explainer.controls.state;
    if (location.hash.startsWith(`#${here.id}?`)) return location.hash; // it may hold a secret
    return looking ? new URL(linkTo(here.explainer, false)).hash : `#${here.id}`;
  }
  if (!here || scrollY < readingLine()) return "";
  noteForTab("place", JSON.stringify({ id: here.id, share: (readingLine() - top(here)) / lengthOf(here) }));
  return `#${here.id}`;
}

function arrive() {
  const { id, share } = JSON.parse(tabNote("place")) ?? {};
  noteForTab("place", null);
  if (location.hash !== `#${id}`) return;
  const part = document.getElementById(id);
  const go = () => scrollBy({ top: top(part) + share * lengthOf(part) - readingLine(), behavior: "instant" });
  // The browser goes to the landmark itself, until the page has loaded.
  addEventListener("load", () => document.fonts.ready.then(() => requestAnimationFrame(go)));
}

export function addLanguages() {
  arrive();
  const wanted = navigator.languages.map((tag) => tag.split("-")[0]);
  for (const link of document.querySelectorAll(".gm-languages a")) {
    const own = document.documentElement.lang;
    const links = [link];
    if (link.dataset.offerTo && wanted.find((tag) => tag === link.hreflang || tag === own) === link.hreflang && isFirstTime("offer")) {
      const offer = Object.assign(document.createElement("p"), { className: "gm-offered" });
      links.push(offer.appendChild(Object.assign(link.cloneNode(), { textContent: link.dataset.offerTo })));
      document.querySelector("article, .bd-search-container").prepend(offer);
    }
    for (const each of links) each.addEventListener("click", () => Object.assign(each, { search: location.search, hash: leave() }));
  }
}
