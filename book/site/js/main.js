// Brings a page's explainers and questions to life. No game mathematics is written in JavaScript.
import { addDeeper } from "./deeper.js";
import { addEditor } from "./editor.js";
import { isEmbedded, standAlone } from "./embed.js";
import { Explainer } from "./explainer.js";
import { watchFingers } from "./finger.js";
import { addGuess } from "./guess.js";
import { addHomework } from "./homework.js";
import { addLanguages } from "./language.js";
import { addLink } from "./link.js";
import { explainDownloads } from "./notice.js";
import { addPicture } from "./picture.js";
import { addPlay } from "./play.js";
import { addPresenting } from "./present.js";
import { Python } from "./python.js";
import { addQuestion } from "./question.js";
import { addSaving, followRelease } from "./saving.js";
import { addSearch } from "./search.js";
import { addSharing } from "./shared.js";
import { addTerms } from "./terms.js";
import { mendTheme } from "./theme.js";
import { addData, addFullScreen, addPanels } from "./tools.js";
import { addDragging } from "./touch.js";
import { embedded, View } from "./view.js";

const { src, dataset } = document.currentScript;
const root = new URL("..", src);
const [release, download, room] = dataset.release.split(" ");
const all = (selector) => [...document.querySelectorAll(selector)];

const python = new Python(new URL(dataset.worker, root));
python.frugal = navigator.connection?.saveData;

// The cards of the main path, or else those in the fold.
function bringToLife(fold = null) {
  const own = (selector) => all(selector).filter((card) => card.closest("[data-deeper]") === fold);
  const explainers = own("[data-explainer]").map((card) => new Explainer(card, python));
  addSharing(explainers);
  for (const explainer of explainers) {
    for (const add of [addPanels, addData, addPicture, addFullScreen, addEditor, addPlay, addDragging, addLink]) add(explainer);
    if (explainer.stale) explainer.fetchViews();
    explainer.refresh();
    const near = (seen) => seen.at(-1).isIntersecting && !explainer.stored.loaded && explainer.fetchViews();
    new IntersectionObserver(near, { rootMargin: "150% 0px" }).observe(explainer.element);
  }
  for (const card of own(".gm-still")) new View(card, embedded(card).charts);
  own("[data-guess]").forEach(addGuess);
  fetchAhead(explainers);
  return explainers;
}

// Stored views come one card at a time. Python follows them, if a card in sight cannot do without.
async function fetchAhead(explainers) {
  const needy = explainers.filter(({ whole }) => !whole);
  if (python.frugal) {
    for (const { element } of needy) for (const touch of ["click", "input"]) element.addEventListener(touch, () => python.wake());
    return;
  }
  for (const explainer of explainers) await explainer.fetchViews();
  if (needy.length) python.wake();
}

function addPage() {
  addPresenting(python, bringToLife());
  addDeeper(bringToLife);
  all("[data-question]").forEach(addQuestion);
  for (const page of all("[data-homework]")) addHomework(page, python);
  addTerms();
  addLanguages();
  mendTheme();
  addSearch();
  addSaving(root, download, room);
  if (location.protocol === "file:") return;
  followRelease(root, release);
  // A file that cannot be had may have left with this page's release. A reload would lose a secret or
  // text that could not be kept, so then it waits to be asked for.
  const wouldLose = () => all(".gm-unkept").length || all("[data-secret]").some((box) => box.value && box.value !== box.defaultValue);
  addEventListener("gm-missing", () => wouldLose() || followRelease(root, release));
  addEventListener("click", ({ target }) => target.dataset.action === "retry" && followRelease(root, release));
}

watchFingers();
explainDownloads();
addEventListener("online", () => python.state === "network" && python.retry());
if (isEmbedded) standAlone(), bringToLife();
else addPage();
