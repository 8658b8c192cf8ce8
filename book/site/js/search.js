// The search page. It lists each page's best section: the glossary, the help and the chapters before
// the manual. Words of trouble lead to help first. The page that a result leads to opens at the word.
import { alike, idle, leads } from "./search-words.json";
import { spelt, stem, wordsOf } from "./words.js";

const STANDING = [[/^book\/(glossary|help|questions)/, 24], [/^notebooks\//, 12], [/^book\/api/, -1000]];
const MARKED = 100; // milliseconds after loading, by which Sphinx has marked a search's words
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

// For each word that matters, the stems that will do.
function wanted(query) {
  const words = wordsOf(query);
  const telling = words.filter((word) => !idle.includes(word));
  const groups = alike.map((group) => group.map(stem));
  return (telling.length ? telling : words).map(stem).map((own) => groups.find((group) => group.includes(own)) ?? [own]);
}

// The places to which the query's words lead by name. "Gambling" asks for help, and "gambler" does not.
function ledTo(query) {
  const key = (word) => (/\p{sc=Deva}/u.test(word) ? stem(word) : spelt(word));
  const asked = wordsOf(query).map(key);
  return Object.keys(leads).filter((place) => leads[place].some((phrase) => wordsOf(phrase).every((word) => asked.includes(key(word)))));
}

// Nothing, unless the section has every word.
function score({ page, title, text }, words) {
  const [inTitle, inText] = [title, text].map((part) => wordsOf(part).map(stem));
  let total = STANDING.find(([kind]) => kind.test(page))?.[1] ?? 0;
  for (const stems of words) {
    const [named, used] = [inTitle, inText].map((own) => own.filter((each) => stems.includes(each)).length);
    if (!named && !used) return undefined;
    total += (named ? 8 + 24 / inTitle.length : 0) / words.length + 2 * Math.log1p(used);
  }
  return total;
}

function results(query, words) {
  const sections = Object.entries(self.SECTIONS).flatMap(([page, own]) =>
    own.map(([id, title, text], place) => ({ page, anchor: place ? `#${id}` : "", title, text, whole: own[0][1] })),
  );
  const led = ledTo(query).map((place) => sections.find(({ page, anchor }) => page + anchor === place));
  const scored = words.length ? sections.map((section) => ({ ...section, score: score(section, words) })) : [];
  const ranked = scored.filter((each) => each.score !== undefined).sort((a, b) => b.score - a.score);
  const best = ranked.filter(({ page }, place) => ranked.findIndex((other) => other.page === page) === place);
  return [...led, ...best.filter(({ page, anchor }) => !led.some((first) => first.page === page && first.anchor === anchor))];
}

// An excerpt is cut at spaces, so never inside a letter.
function listed({ page, anchor, title, text, whole }, words) {
  const hits = (piece) => wordsOf(piece).filter((word) => words.flat().includes(stem(word)));
  const pieces = text.split(" ");
  const first = Math.max(0, pieces.findIndex((piece) => hits(piece).length) - 12);
  const shown = pieces.slice(first, first + 40).map((piece) => (hits(piece).length ? make("mark", { textContent: piece }) : piece));
  const excerpt = make("p", { className: "context" });
  excerpt.append(first ? "… " : "", ...shown.flatMap((piece) => [piece, " "]), first + 40 < pieces.length ? "…" : "");
  const link = make("a", { href: `${page}.html${anchor}`, textContent: anchor ? `${whole} › ${title}` : title });
  link.addEventListener("click", () => {
    const highlight = [...new Set(hits(text))].join(" ");
    if (highlight) link.search = new URLSearchParams({ highlight });
  });
  const item = make("li");
  item.append(link, excerpt);
  return item;
}

function showFound() {
  const found = [...document.querySelectorAll("article .highlighted")].filter((word) => !word.closest(".gm, .cell, #jb-print-docs-body, .gm-deeper > summary"));
  const section = document.getElementById(location.hash.slice(1));
  const first = found.find((word) => !section || section.contains(word));
  if (!first || first.closest("h1") || first.getBoundingClientRect().top < innerHeight * 0.8) return;
  first.scrollIntoView({ block: "center", behavior: "instant" });
}

export function addSearch() {
  Documentation.TRANSLATIONS["Hide Search Matches"] = // verbatim
    "Hide the highlights";
  const holder = document.getElementById("search-results");
  if (!holder) return addEventListener("load", () => setTimeout(showFound, MARKED));
  const query = new URLSearchParams(location.search).get("q")?.slice(0, 200) ?? "";
  for (const box of document.querySelectorAll("input[name=q]")) box.value = query;
  if (!query.trim()) return holder.parentElement.querySelector("input").focus();
  const words = wanted(query);
  const found = results(query, words);
  holder.querySelector("ul").append(...found.map((section) => listed(section, words)));
  const pages = new Set(found.map(({ page }) => page)).size;
  holder.firstChild.textContent = pages ? `Search finished. Pages found: ${pages}` : "Nothing was found. Try fewer words, or other ones.";
}
