// Steps through a lesson at a projector. What the class sees is the lesson's quotations, its own
// card, and the cards that it links to under "On the projector"; then the poll again, and its answer.
import { Explainer } from "./explainer.js";
import { settingsIn } from "./link.js";
import { addPlay } from "./play.js";
import { noteForTab, tabNote } from "./storage.js";
import { addDragging } from "./touch.js";

const SHOWN = "article blockquote, article [data-explainer], #on-the-projector a[href*='#explainer-']";
const KEYS = { PageDown: 1, PageUp: -1, ArrowRight: 1, ArrowLeft: -1 };
const STAGE = `<div class="gm-slides" tabindex="-1"></div><div class="gm-steer">
<button type="button" data-action="leave">Leave</button><span role="status"></span>
<button type="button" data-action="back">Back</button><button type="button" data-action="next">Next</button></div>`;
const START = `<button type="button" data-action="resume" hidden></button> <button type="button" data-action="present">Present this lesson</button>`;
const NOT_LOADED = "This card could not be loaded. Check the network, or use the saved book.";
const FROM_DISK = "This card cannot be loaded from a file. Run “python serve.py” in the book’s folder, and present from there.";
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

// The cards of other pages, each fetched once. They keep nothing of what was done on those pages.
function borrower(python, holder) {
  const [pages, cards] = [new Map(), new Map()];
  const load = async ({ origin, pathname }, id) => {
    if (!pages.has(pathname)) pages.set(pathname, fetch(origin + pathname).then((reply) => reply.text()));
    const page = new DOMParser().parseFromString(await pages.get(pathname), "text/html");
    for (const standIn of page.querySelectorAll("noscript")) standIn.remove();
    const element = holder.appendChild(document.adoptNode(page.getElementById(id)));
    const views = element.querySelector("[data-views]").dataset;
    [views.views, element.hidden] = [new URL(views.views, origin + pathname), true];
    element.classList.add("gm-full");
    const explainer = new Explainer(element, python);
    for (const add of [addPlay, addDragging]) add(explainer);
    explainer.fetchViews();
    return explainer;
  };
  return (link) => {
    const [id] = link.hash.slice(1).split("?");
    const forget = () => {
      cards.delete(id);
      pages.delete(link.pathname);
    };
    if (!cards.has(id)) cards.set(id, load(link, id).catch(forget));
    return cards.get(id);
  };
}

const examples = ({ controls }) => Object.fromEntries(controls.fields.filter((field) => field.kept).map((field) => [field.name, field.defaultValue]));

export function addPresenting(python, explainers) {
  const [poll, answer] = ["blockquote", "details"].map((part) => document.querySelector(`#opening-poll ${part}`));
  if (!answer) return;
  const help = document.querySelector(".gm-help");
  const steps = [...[...document.querySelectorAll(SHOWN)].map((part) => [part]), [poll], [poll, ...answer.querySelectorAll("p"), help]];
  const stage = make("dialog", { className: "gm gm-stage", innerHTML: STAGE, ariaLabel: "The lesson" });
  const [slides, words] = [stage.firstElementChild, make("div", { className: "gm-words-slide" })];
  const button = (action) => stage.querySelector(`.gm-steer [data-action=${action}]`);
  const borrow = borrower(python, slides);
  const homes = explainers.map(({ element }) => element.parentElement.insertBefore(make("span"), element));
  let at = 0;

  function say(...parts) {
    words.replaceChildren(...parts.map((part) => part.cloneNode(true)));
    return words;
  }

  // A card starts at its link's settings every time, so that every class sees the same. On the
  // slide where a lesson was left, it is as it was.
  async function cardOf(link, isResumed) {
    const explainer = await borrow(link);
    if (!explainer) return say(make("p", { textContent: location.protocol === "file:" ? FROM_DISK : NOT_LOADED }));
    if (isResumed && Object.keys(explainer.controls.changes).length) return explainer.element;
    explainer.controls.state.forget();
    explainer.controls.apply({ ...examples(explainer), ...settingsIn(explainer, link.hash) }, true);
    return explainer.element;
  }

  async function show(step, isResumed = false) {
    at = step;
    const [first] = steps[at];
    noteForTab("presenting", `${at}`);
    stage.querySelector(".gm-steer [role=status]").textContent = `${at + 1} of ${steps.length}`;
    button("next").textContent = at === steps.length - 2 ? "Show the answer" : "Next";
    [button("back").disabled, button("next").disabled] = [!at, at === steps.length - 1];
    const slide = first.href ? await cardOf(first, isResumed) : first.dataset.explainer ? first : say(...steps[at]);
    if (step !== at) return;
    for (const each of slides.children) each.hidden = each !== slide;
    if (!stage.contains(document.activeElement) || !document.activeElement.offsetParent || document.activeElement.disabled) slides.focus();
  }

  function open(step, isResumed) {
    for (const { element } of explainers) slides.appendChild(element).classList.add("gm-full");
    stage.showModal();
    slides.focus();
    python.wake();
    show(step, isResumed);
    for (const [first] of steps) if (first.href) borrow(first);
  }

  const move = (by) => steps[at + by] && show(at + by);
  button("next").addEventListener("click", () => move(1));
  button("back").addEventListener("click", () => move(-1));
  button("leave").addEventListener("click", () => stage.close());
  // Before a card's own Reset, which would go back to the chapter's settings and not the lesson's.
  slides.addEventListener("click", (event) => {
    if (event.target.dataset.action !== "reset" || !steps[at][0].href) return;
    event.stopPropagation();
    show(at);
  }, true);
  addEventListener("keydown", (event) => {
    const isTaken = event.key.startsWith("Arrow") && event.target.closest?.("input, select, textarea, .gm-plot");
    if (event.key === "Escape") stage.close(); // Sphinx would keep the key from the dialog
    if (!stage.open || !KEYS[event.key] || isTaken) return;
    event.preventDefault();
    event.stopPropagation();
    move(KEYS[event.key]);
  }, true);
  stage.addEventListener("close", () => {
    noteForTab("presenting", null);
    noteForTab("left", at < steps.length - 1 ? `${at}` : null);
    offerToGoOn();
    explainers.forEach(({ element }, i) => {
      element.classList.remove("gm-full");
      element.hidden = false;
      homes[i].after(element);
    });
    if (document.fullscreenElement) document.exitFullscreen();
  });
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || stage.close());

  const start = make("p", { className: "gm gm-present", innerHTML: START });
  const [goOn, begin] = start.children;
  // A clicker sends Escape, so a lesson is often left by mistake.
  function offerToGoOn() {
    const left = Number(tabNote("left") ?? at);
    goOn.hidden = !left || left >= steps.length - 1;
    goOn.value = left;
    goOn.textContent = `Go on from slide ${left + 1}`;
  }
  // The dialog goes on top of whatever is already full screen.
  const fillScreen = () => document.documentElement.requestFullscreen?.().catch(() => {});
  begin.addEventListener("click", async () => {
    for (const explainer of explainers) explainer.controls.apply(examples(explainer), true);
    await fillScreen();
    open(0);
  });
  goOn.addEventListener("click", async () => {
    await fillScreen();
    open(Number(goOn.value), true);
  });
  offerToGoOn();
  slides.append(words);
  document.querySelector("article section > h1").after(start);
  document.body.append(stage);
  if (steps[tabNote("presenting")]) open(Number(tabNote("presenting")), true);
}
