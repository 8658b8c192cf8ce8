// What a pointer does on a chart: it drags a marked point or rule.
import { placeOn } from "./chart.js";
import { isMeant } from "./finger.js";

// How far across and up the chart's frame a pointer is, from 0 to 1.
export function shares(holder, { clientX, clientY }) {
  const [box, { left, top, across, up }] = [holder.getBoundingClientRect(), holder.frame];
  return [(clientX - box.left - left) / across, 1 - (clientY - box.top - top) / up];
}

// A chart may be drawn afresh at a move, so the pointer is held by the card.
export function addDragging(explainer) {
  const { element, view } = explainer;
  let held;
  element.addEventListener("pointerdown", (event) => {
    const grip = event.target.closest(".gm-grip");
    if (!grip) return;
    const holder = grip.closest(".gm-plot");
    held = { ...grip.dataset, index: view.holders.indexOf(holder), chart: holder.chart };
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    explainer.dispatchEvent(new Event("grabbed"));
  });
  element.addEventListener("pointermove", (event) => {
    const holder = held && isMeant(held.axis) && view.holders[held.index];
    if (!holder) return;
    const axis = held.chart[held.axis]; // as it was when it was grabbed, in case it follows the setting
    // A level rule below zero stands for how far down it is.
    const share = shares(holder, event)[held.axis === "x" ? 0 : 1];
    explainer.controls.settle(held.drag, held.sign * placeOn(axis, Math.min(1, Math.max(0, share))));
  });
  element.addEventListener("lostpointercapture", (event) => event.target === element && (held = undefined));
}
