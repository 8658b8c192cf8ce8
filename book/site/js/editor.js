// The code editor. A draft survives a reload and a reset, but runs only when the reader says so.
import { Kept } from "./kept.js";

export function addEditor(explainer) {
  const panel = explainer.find("[data-panel=code]");
  const [editor, printed] = [panel.querySelector("textarea"), panel.querySelector("samp")];
  const button = (action) => panel.querySelector(`[data-action=${action}]`);
  let kept;
  let said = "";
  const put = (code) => {
    kept.setAside(editor.value);
    editor.value = code;
    kept.save();
  };
  const run = () => explainer.run(editor.value);
  explainer.addEventListener("recoded", () => {
    said = "";
    const possible = ["off", "starting", "ready"].includes(explainer.python.state);
    printed.textContent = !explainer.edited ? "The card runs the book’s code." : possible ? "Running…" : "Code cannot be run here.";
  });
  explainer.on("edit", () => {
    editor.defaultValue = explainer.source;
    kept = new Kept(editor, `${explainer.name}.code`, [explainer.source], put, button("draft"));
    panel.querySelector(".gm-source").hidden = button("edit").hidden = true;
    editor.hidden = button("run").hidden = button("restore").hidden = false;
    editor.focus();
    editor.setSelectionRange(0, 0);
    editor.scrollTop = 0;
  });
  explainer.element.addEventListener("click", ({ target }) => {
    if (target.dataset.opens !== "code") return;
    explainer.view.more.open = true;
    if (panel.hidden) explainer.find("[data-for=code]").click();
    if (editor.hidden) button("edit").click();
    editor.focus();
  });
  explainer.on("run", run);
  explainer.on("halt", () => explainer.stop());
  explainer.on("restore", () => (put(explainer.source), run()));
  editor.addEventListener("input", () => kept.save());
  editor.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || event.shiftKey)) return;
    event.preventDefault();
    run();
  });
  explainer.addEventListener("reply", ({ detail }) => {
    if (editor.hidden || !explainer.edited) return;
    if (detail.defined) said = detail.printed; // the cell's own prints, which come only once
    const now = detail.defined ? "" : (detail.printed ?? "");
    // The cell is run first, and its function only by the next job.
    printed.textContent = said + now + (detail.error ?? (detail.html ? "Done. The result is above." : "Running…"));
  });
  explainer.addEventListener("sent", () => {
    if (!editor.hidden && explainer.edited) printed.textContent = said + "Running…";
  });
}
