// The picture, figures and words of a card.
import morphdom from "morphdom";
import { drawChart, roomIn } from "./chart.js";
import { typeset } from "./formulas.js";
import { addReading } from "./reading.js";

export const embedded = (element) => JSON.parse(element.querySelector(":scope > script").textContent);

// Only what differs is touched, which spares the browser most of its layout. A fold stays open,
// and a chart stays until it is drawn again.
function patch(element, html) {
  const onBeforeElUpdated = (old, fresh) => {
    if (old.localName === "details") fresh.open = old.open;
    if (old.className !== "gm-plot" || fresh.className !== "gm-plot") return !old.isEqualNode(fresh);
    old.setAttribute("aria-label", fresh.getAttribute("aria-label"));
    return false;
  };
  morphdom(element, Object.assign(document.createElement("div"), { innerHTML: html }), { childrenOnly: true, onBeforeElUpdated });
  for (const screen of element.querySelectorAll(".gm-screen")) screen.reset();
}

export class View {
  tween = 0; // seconds for the marks of the next drawing to grow
  #drawn; // the HTML that each place has now
  #off = false;
  // A chart's room is measured when it changes, so that a move never waits for a layout.
  #rooms = new ResizeObserver((changes) => {
    for (const { target } of changes) target.room = undefined;
    this.draw();
  });

  constructor(element, charts) {
    Object.assign(this, { element, charts, more: element.querySelector(".gm-more") });
    this.slots = [...element.querySelectorAll("[data-slot]")];
    this.html = Object.fromEntries(this.slots.map((slot) => [slot.dataset.slot, slot.innerHTML]));
    this.#drawn = { ...this.html };
    this.more?.addEventListener("toggle", () => this.show(this));
    this.draw();
    addReading(element);
  }

  // The HTML comes from Python, which escapes whatever the reader typed.
  show({ html, charts }) {
    Object.assign(this, { html, charts });
    for (const slot of this.#inSight()) {
      const name = slot.dataset.slot;
      if (this.#drawn[name] !== html[name]) patch(slot, (this.#drawn[name] = html[name]));
    }
    if (this.#off) this.switchOff(true);
    this.draw();
  }

  // A view that is out of date offers nothing to press or to download.
  switchOff(off) {
    if (!off && !this.#off) return;
    this.#off = off;
    for (const tool of this.element.querySelectorAll("[data-slot] :is(button:not([data-opens]), select, textarea)")) tool.disabled = off;
    for (const link of this.element.querySelectorAll("[data-slot] a[download]")) {
      const [from, to] = off ? ["href", "data-href"] : ["data-href", "href"];
      if (link.hasAttribute(from)) link.setAttribute(to, link.getAttribute(from));
      link.removeAttribute(from);
    }
  }

  figure(key) {
    return Number(this.element.querySelector(`[data-figure="${key}"]`)?.dataset.value);
  }

  get holders() {
    return this.#inSight().flatMap((slot) => [...slot.querySelectorAll(".gm-plot")]);
  }

  draw() {
    // All measuring comes before any drawing, so that the page is laid out once.
    const { holders } = this;
    for (const holder of holders) {
      if (!("room" in holder)) this.#rooms.observe(holder);
      holder.room ??= roomIn(holder);
    }
    holders.forEach((holder, i) => drawChart(holder, holder.room, this.charts[i], this.tween));
    this.tween = 0;
    typeset(this.element);
  }

  #inSight() {
    return this.slots.filter((slot) => slot.dataset.slot !== "more-parts" || this.more.open);
  }
}
