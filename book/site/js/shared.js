// Boxes of several explainers that hold one text, such as the workshop's game.
const PAUSE = 400; // milliseconds of quiet before the others follow
const SLOW = 500; // one whose last view took longer than this follows only when it is in sight
const WAITING = "What was pasted for this game is not in it yet. Wait for that, mend it, or clear its box.";

export function addSharing(explainers) {
  const boxes = () => explainers.flatMap((explainer) => explainer.controls.fields.filter((f) => f.dataset.shared).map((field) => ({ explainer, field })));
  // While something waits to be written into a text, no other card's view of that text is true.
  const block = () => {
    for (const { explainer, field } of boxes()) {
      const waits = explainers.some((other) => other !== explainer && other.controls.awaited.includes(field.dataset.shared));
      if (waits !== Boolean(explainer.blocked)) (explainer.blocked = waits ? WAITING : ""), explainer.refresh();
    }
  };
  queueMicrotask(block);
  for (const explainer of new Set(boxes().map((box) => box.explainer))) {
    let [inSight, timer] = [false];
    const release = () => ((explainer.held = false), explainer.refresh());
    new IntersectionObserver((seen) => (inSight = seen.at(-1).isIntersecting) && explainer.held && release()).observe(explainer.element);
    explainer.follow = (field, text, looking) => {
      explainer.held = explainer.python.state === "ready" && !inSight;
      explainer.controls.adopt(field, text, looking);
      clearTimeout(timer);
      if (explainer.took > SLOW) explainer.held &&= "until-seen";
      else timer = setTimeout(release, PAUSE);
      explainer.refresh();
    };
    const spread = () => {
      for (const { field: own } of boxes().filter((box) => box.explainer === explainer)) {
        const behind = boxes().filter(({ field }) => field.dataset.shared === own.dataset.shared && field.value !== own.value);
        for (const other of behind) other.explainer.follow(other.field, own.value, explainer.controls.state.looking);
      }
      block();
    };
    explainer.addEventListener("moved", spread);
    if (explainer.controls.fields.some((field) => field.dataset.shared && field.value !== field.defaultValue)) queueMicrotask(spread);
  }
}
