// One explainer. It shows the view for its controls' setting: one that the build stored, or else
// Python's. A view for any other setting is marked as stale.
import { Controls } from "./controls.js";
import { Python } from "./python.js";
import { keyOf, StoredViews } from "./stored.js";
import { embedded, View } from "./view.js";

const SLOW = 1000; // milliseconds before a job can be stopped
const SETTLED = 600; // milliseconds of quiet before the figures are read out
const WITHOUT = {
  browser: "This browser cannot work out this setting. Press Reset to go back to the book’s own.",
  network: "This setting needs a download, which failed. Try again, or press Reset.",
  server: "This setting cannot be worked out from a file. Press Reset, or run “python serve.py” in the book’s folder.",
};

export class Explainer extends EventTarget {
  held = false; // whether its next view is put off for a while (see shared.js)
  took = 0; // milliseconds, for its last view
  blocked = ""; // why its view cannot be trusted, if that lies with another card (see shared.js)
  #wantsTable = false;
  #tabled; // the setting whose data was last fetched
  #shown = keyOf({}); // the setting that the view or the error belongs to, or null for other code's
  #error = "";
  #definedIn; // the interpreter that has run the cell
  #newCode = false; // whether the controls are still those of other code
  #sent;
  #timer;
  #greying;
  #telling;

  constructor(element, shared) {
    super();
    const { source, hasData, charts, beside } = embedded(element);
    Object.assign(this, { element, shared, hasData, python: shared, source, code: source, name: element.dataset.explainer });
    this.view = new View(element, charts);
    this.stored = new StoredViews(element, { html: this.view.html, charts, beside });
    this.controls = new Controls(element, this.name, () => this.update());
    this.controls.canGoOn = () => (this.python.wake(), this.python.state === "ready");
    this.controls.annotate(beside);
    // A setting that the reader left must not shape the picture unseen.
    if (this.controls.folded.some(({ name }) => !this.find(`[data-draws][data-seed=${name}]`))) this.view.more.open = true;
    element.removeAttribute("oninput");
    element.explainer = this;
    shared.clients.add(this);
    this.on("reset", () => (this.edited && this.run(this.source), this.controls.reset()));
    // Whoever is about to type will soon need Python.
    this.controls.listen("focusin", ({ target }) => target.matches("[type=text], textarea") && this.python.wake());
    element.addEventListener("click", ({ target }) => {
      if (target.dataset.offer && !this.stale) this.controls.accept(JSON.parse(target.dataset.offer), true);
      if (target.matches("button[data-sets]")) this.#answer(target);
    });
    element.addEventListener("change", ({ target }) => target.dataset.sets && this.#answer(target));
    element.addEventListener("keydown", ({ target, key }) => key === "Enter" && target.matches(".gm-answer input") && target.closest(".gm-answer").lastChild.click());
    this.view.more.addEventListener("toggle", () => this.refresh());
    this.on("stop", () => this.stop());
    this.on("retry", () => (this.python.retry(), this.fetchViews()));
  }

  // A button or a menu holds its answer, but for any number that is typed beside it.
  #answer(tool) {
    const typed = tool.closest(".gm-answer")?.querySelector("input")?.value ?? "";
    this.controls.accept({ [tool.dataset.sets]: tool.value + encodeURIComponent(typed) }, true);
  }

  find(selector) {
    return this.element.querySelector(selector);
  }

  on(action, handler) {
    for (const button of this.element.querySelectorAll(`[data-action=${action}]`)) {
      button.addEventListener("click", () => handler(button));
    }
  }

  get edited() {
    return this.python !== this.shared;
  }

  // Whether every setting of the controls in sight has a stored view.
  get whole() {
    return "whole" in this.element.dataset && !this.edited;
  }

  // Python's state, for this card. One with heavy data cannot use it until its views have come.
  get #pythonState() {
    const { state } = this.python;
    return state === "ready" && this.hasData && !this.stored.loaded ? "network" : state;
  }

  get stale() {
    return this.#shown !== this.controls.key || Boolean(this.#error || this.blocked);
  }

  // The reader has changed a setting.
  update() {
    if (this.#error) [this.#error, this.#shown] = ["", null];
    if (!this.stored.loaded) this.fetchViews();
    this.#telling = (clearTimeout(this.#telling), null);
    this.#set(".gm-heard", "textContent", "");
    this.dispatchEvent(new Event("moved"));
    this.refresh();
  }

  async fetchViews() {
    this.fetching = true;
    await this.stored.load();
    this.fetching = false;
    this.refresh();
  }

  // While it is wanted, each of Python's replies has the view's data too.
  wantTable(wanted) {
    [this.#wantsTable, this.#tabled] = [wanted];
    this.refresh();
  }

  // Edited code gets a new Python of its own, so that it can change nothing else on the page.
  run(source) {
    if (this.edited) this.python.end();
    this.shared.clients.delete(this);
    this.python = source === this.source ? this.shared : new Python(this.shared.url);
    this.python.clients.add(this);
    this.code = source;
    [this.#definedIn, this.#tabled, this.#newCode, this.#shown, this.#error] = [undefined, undefined, this.edited, null, ""];
    if (!this.edited) this.controls.replace(this.controls.original);
    this.find(".gm-edited").hidden = !this.edited;
    this.dispatchEvent(new Event("recoded"));
    this.update();
  }

  stop() {
    this.python.stop("Stopped. Change a setting or the code to go on.");
  }

  // Brings the view, and what is said of it, into line with the controls and with Python.
  refresh() {
    const [{ python }, { key }] = [this, this.controls];
    const stored = this.#shown !== key && !this.edited && this.stored.get(key);
    if (stored) this.#show(stored, key);
    const wanted = this.#shown !== key || (this.#wantsTable && this.#tabled !== key && !this.#error);
    // A card that will need Python has its cell run ahead of the first move.
    const unfolded = this.view.more.open && this.find(".gm-more .gm-controls [name]");
    const cold = !this.#error && (!this.whole || unfolded) && this.#definedIn !== python.life;
    if (this.#pythonState === "ready") {
      if (!this.held && !python.isBusyWith(this) && (wanted || cold)) python.request(this);
    } else if (wanted && !this.fetching && python.state === "off") return python.wake();
    this.#report();
  }

  job() {
    const job = { id: this.name, table: this.#wantsTable, controls: this.#newCode, edited: this.edited };
    if (this.#definedIn !== this.python.life) job.cell = { source: this.code, data: this.stored.data };
    if (!this.#newCode && (this.#shown !== this.controls.key || job.table)) job.typed = this.controls.typed;
    this.#sent = { key: this.controls.key, python: this.python, at: performance.now() };
    this.dispatchEvent(new Event("sent"));
    return job;
  }

  done(reply) {
    if (this.#sent.python !== this.python) return;
    this.took = performance.now() - this.#sent.at;
    if (reply.defined) this.#definedIn = this.python.life;
    if (reply.controls !== undefined) (this.#newCode = false), this.controls.replace(reply.controls);
    // A stored view may have overtaken this reply.
    const [sent, now] = [this.#sent.key, this.controls.key];
    if (sent === now || this.#shown !== now) {
      if (reply.error) [this.#error, this.#shown] = [reply.error, sent];
      else if (reply.html) this.#show(reply, sent);
    }
    if (this.#shown !== now) this.#error = "";
    if (reply.table !== undefined || reply.error) this.#tabled = reply.error ? undefined : sent;
    this.dispatchEvent(new CustomEvent("reply", { detail: reply }));
    this.#calm();
    this.refresh();
  }

  lost(reason) {
    [this.#error, this.#shown, this.#tabled] = [reason, this.controls.key];
    this.dispatchEvent(new CustomEvent("reply", { detail: { error: reason } }));
  }

  #show(view, key) {
    this.view.switchOff(false);
    this.view.show(view);
    this.controls.annotate(view.beside);
    this.#grey(false);
    [this.#shown, this.#error] = [key, ""];
    if (!this.stale) this.controls.vouch(this.view);
    this.dispatchEvent(new Event("shown"));
    const unasked = key === this.controls.key && this.find(".gm-offer[hidden] [data-offer]");
    if (unasked) queueMicrotask(() => this.controls.accept(JSON.parse(unasked.dataset.offer), false));
  }

  #report() {
    const { python, stale, element } = this;
    const lacking = stale || (this.#wantsTable && this.#tabled !== this.controls.key);
    let [state, text] = ["live", ""];
    if (this.#error || this.blocked) [state, text] = ["error", this.#error || this.blocked];
    else if (this.#pythonState === "ready") state = python.isBusyWith(this) || this.held === true ? "busy" : this.held ? "static" : "live";
    else if (this.fetching) [state, text] = ["loading", stale ? "Loading this setting…" : ""];
    else if (WITHOUT[this.#pythonState]) [state, text] = [lacking || !this.whole ? "static" : "live", lacking ? WITHOUT[this.#pythonState] : ""];
    else if (lacking || !this.whole) {
      state = python.frugal && python.state === "off" ? "static" : "loading";
      if (stale) text = "Loading the book’s calculator for this setting. It is fetched only once.";
    }
    if (element.hasAttribute("data-stale") !== stale) element.toggleAttribute("data-stale", stale);
    if (element.dataset.state !== state) element.dataset.state = state;
    this.#grey(stale, state === "busy");
    this.view.switchOff(stale);
    this.#set("[data-action=picture]", "disabled", stale);
    this.#set("[data-action=csv]", "disabled", lacking);
    this.find(".gm-data").classList.toggle("gm-stale", lacking && state !== "busy");
    this.#set("[data-action=retry]", "hidden", this.#pythonState !== "network" || this.fetching || !lacking);
    const arriving = python.state === "starting" && (lacking || !this.whole);
    this.#set(".gm-arrival", "hidden", !arriving);
    if (arriving) {
      this.#set(".gm-arrival progress", "value", python.progress);
      this.#set(".gm-arrival span", "textContent", `Loading ${Math.min(99, Math.floor(100 * python.progress))}%`);
    }
    if (state === "busy") this.#timer ??= setTimeout(() => this.#slow(), SLOW);
    else this.#calm();
    if (!this.#timer || this.find("[data-action=stop]").hidden) this.#say(text);
    if (this.#telling === null && !stale) this.#telling = setTimeout(() => this.#tell(), SETTLED);
  }

  #set(selector, property, value) {
    const element = this.find(selector);
    if (element[property] !== value) element[property] = value;
  }

  // A screen reader hears the figures once a move has settled.
  #tell() {
    const figures = [...this.element.querySelectorAll(`[data-slot${this.view.more.open ? "$" : ""}=figures] .gm-figure`)];
    const told = figures.map(({ children: [label, value] }) => `${label.textContent}: ${value.textContent}.`);
    this.#set(".gm-heard", "textContent", told.join(" ") || (this.find("[data-slot] .gm-title")?.textContent ?? ""));
  }

  // A job that is soon done should not flicker, so the grey waits a moment for it.
  #grey(stale, busy) {
    const grey = (on) => this.element.classList.toggle("gm-stale", on);
    if (stale && busy) return (this.#greying ??= setTimeout(grey, 300, true));
    this.#greying = clearTimeout(this.#greying);
    grey(stale);
  }

  #say(text) {
    this.#set(".gm-status [role=status]", "textContent", text);
    this.find(".gm-status").classList.toggle("gm-said", Boolean(text));
  }

  #slow() {
    this.#say("Working…");
    this.#offerStop(true);
  }

  #calm() {
    this.#timer = clearTimeout(this.#timer);
    this.#offerStop(false);
  }

  #offerStop(offered) {
    for (const action of ["stop", "halt"]) this.#set(`[data-action=${action}]`, "hidden", !offered);
  }
}
