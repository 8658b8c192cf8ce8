// Playing a count: a step to its next stop, and Run. Each frame is only a new setting of the count's slider,
// so a link to it gives the same picture.
import { numberIn } from "./answers.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const GATHER = 0.9; // how fast a run on a log scale gathers speed: the count's growth in a second

export function addPlay(explainer) {
  const { controls, element } = explainer;
  let running; // the button of the run that is going on

  const pause = () => {
    if (!running) return;
    running.textContent = "Run";
    running.dataset.playing = false;
    running = undefined;
  };

  // A mark that can grow takes this long over it.
  const step = (field, count, seconds) => {
    explainer.view.tween = calm.matches || seconds < 0.1 ? 0 : seconds;
    controls.put(field, `${count}`);
  };

  async function run(button, field, stops) {
    running = button;
    [button.textContent, button.dataset.playing] = ["Pause", true];
    const { pace, log } = JSON.parse(button.dataset.play);
    let count = numberIn(field.value) < stops.at(-1) ? numberIn(field.value) : stops[0];
    let [before, token] = [performance.now(), (button.token = {})];
    step(field, count, 0);
    for (count += 0.9; ; ) {
      const now = await new Promise(requestAnimationFrame);
      if (running !== button || button.token !== token) return;
      if (element.dataset.state === "error") return pause();
      if (element.dataset.state === "busy") continue;
      const rate = Math.max(pace, log ? GATHER * count : 0);
      if (calm.matches && now - before < 500) continue;
      count += rate * (calm.matches ? 0.5 : Math.min(0.25, Math.max(0, now - before) / 1000));
      before = now;
      // Without Python, only the slider's stops have views.
      const reached = Math.min(Math.floor(count), stops.at(-1));
      const next = explainer.python.state === "ready" ? reached : stops.findLast((stop) => stop <= reached);
      if (next > numberIn(field.value)) step(field, next, 0.85 / rate);
      if (next === stops.at(-1)) return pause();
    }
  }

  controls.listen("click", ({ target }) => {
    if (!target.closest(".gm-play button")) return target.closest("button") && pause();
    const row = target.closest(".gm-control");
    const [field, stops] = [row.querySelector("[name]"), row.querySelector("[data-stops]").dataset.stops.split(" ").map(Number)];
    const wasRunning = running === target;
    pause();
    const count = Math.max(stops[0], Math.floor(numberIn(field.value)) || 0);
    if (target.dataset.by) step(field, count + Number(target.dataset.by), 0.9);
    else if (!wasRunning) (field.value = count), run(target, field, stops);
  });
  controls.listen("input", pause);
  explainer.on("reset", pause);
  explainer.addEventListener("grabbed", pause);
  document.addEventListener("visibilitychange", pause);
  new IntersectionObserver((seen) => seen.at(-1).isIntersecting || pause()).observe(element);
}
