// One card alone, as in crash.html?embed#explainer-cashout?target=5, for a frame in another page.
// forgetful.js has already given such a page a storage of its own.
export const isEmbedded = document.documentElement.classList.contains("gm-embedded");

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const escaped = (text) => text.replace(/[&"<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

// The frame to paste. It is as tall as the card will be at a phone's width, within reason.
export function frameFor(card, link) {
  const rest = card.offsetHeight - card.querySelector(".gm-more").offsetHeight;
  const height = Math.min(900, Math.max(640, 20 * Math.ceil((rest + 100) / 20)));
  const address = escaped(link.replace("#", "?embed#"));
  return `<iframe src="${address}" title="${escaped(card.ariaLabel)}" width="100%" height="${height}" style="border:0" loading="lazy"></iframe>`; // verbatim
}

// The picture gives up whatever room the rest of the card lacks.
function fit(card) {
  card.style.removeProperty("--gm-over");
  if (!card.querySelector(".gm-more").open) card.style.setProperty("--gm-over", `${card.scrollHeight - card.clientHeight}px`);
}

export function standAlone() {
  const [id] = location.hash.slice(1).split("?");
  const card = document.getElementById(id)?.closest("[data-explainer]");
  const line = make("p", { className: "gm-embedded-line" });
  const chapter = document.querySelector("article section > h1").firstChild.textContent;
  line.append(
    make("a", { href: `${location.pathname}${location.hash}`, target: "_blank", textContent: chapter }),
    make("a", { href: document.querySelector(".gm-help a").href, target: "_blank", textContent: "Help with gambling" }),
  );
  const main = make("main");
  main.append(card ?? make("p", { textContent: "This page has no card of that name. Copy its frame again, from the card’s Link." }), line);
  // The page's other cards go. The theme's parts stay, unseen, since its scripts look for them.
  document.querySelector("article").replaceChildren();
  document.body.append(main);
  addEventListener("hashchange", () => location.hash.startsWith(`#${id}`) || location.reload());
  if (!card) return;
  card.classList.add("gm-full");
  for (const when of ["load", "resize"]) addEventListener(when, () => fit(card));
}
