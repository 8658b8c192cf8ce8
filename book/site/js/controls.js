// An explainer's controls. Their settings stay text here: Python reads and checks them.
import { inDigits, numberIn } from "./answers.js";
import { guardExample } from "./example.js";
import { Kept } from "./kept.js";
import { askAboutPaste } from "./second-paste.js";
import { CardState } from "./state.js";
import { keyOf } from "./stored.js";
import { download, recall, remember } from "./storage.js";

const startOf = (field) =>
  field.options ? [...field.options].find((o) => o.defaultSelected).value : field.defaultValue;

const stopsOf = (range) => range.dataset.stops.split(" ");

function nearest(range, value) {
  const gaps = stopsOf(range).map((stop) => Math.abs(stop - value));
  return gaps.indexOf(Math.min(...gaps));
}

export class Controls {
  // They lie in two places on the card: in sight, and under More.
  constructor(card, name, changed) {
    Object.assign(this, { card, name, state: new CardState(name), places: [...card.querySelectorAll(".gm-controls")] });
    // It is given the fields that the reader changed.
    this.changed = (...fields) => (this.#remember(fields), this.#showState(), changed());
    this.original = this.places.map((place) => place.innerHTML);
    this.listen("input", ({ target }) => this.#input(target));
    this.listen("click", ({ target }) => this.#click(target));
    this.listen("beforeinput", (event) => event.target.dataset.into && askAboutPaste(event, (text) => this.put(event.target, text)));
    this.listen("keydown", (event) => {
      const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!by || !event.target.dataset.high) return;
      event.preventDefault();
      this.#nudge(event.target, by);
    });
    this.#takeUp();
    this.#comeBack();
    const note = () => this.state.note(this.#screen);
    addEventListener("pagehide", note);
    document.addEventListener("visibilitychange", note);
  }

  // Shows what this tab showed before a reload, or in the other edition.
  #comeBack() {
    const screen = this.state.lastScreen(this.#screen);
    if (!screen) return;
    for (const field of this.fields) {
      const value = screen[field.name] ?? startOf(field);
      if (!field.options || [...field.options].some((option) => option.value === value)) this.#look(field, value);
    }
    this.state.looking = true;
    this.#showState();
  }

  listen(...how) {
    for (const place of this.places) place.addEventListener(...how);
  }

  #all(selector) {
    return this.places.flatMap((place) => [...place.querySelectorAll(selector)]);
  }

  // The fields under More that are not at their start.
  get folded() {
    return this.fields.filter((field) => this.places[1].contains(field) && field.value !== startOf(field));
  }

  // The shared texts into which something has still to be written.
  get awaited() {
    const waiting = this.fields.filter((field) => field.dataset.into && field.value.trim() && !field.written);
    return waiting.map(({ dataset }) => this.fields.find((field) => field.name === dataset.into).dataset.shared);
  }

  put(field, value) {
    this.#put(field, value);
    this.changed(field);
  }

  // Moves a slider to the stop nearest to a value in the function's own units.
  settle(name, value) {
    const field = this.fields.find((each) => each.name === name);
    const range = field?.parentElement.querySelector("[data-stops]");
    if (!range) return;
    const stop = stopsOf(range)[nearest(range, value * ("percent" in range.dataset ? 100 : 1))];
    if (stop !== field.value) this.put(field, stop);
  }

  // Puts a view's notes beside the weights.
  annotate(beside = {}) {
    for (const note of this.#all("[data-note]")) {
      const [name, reel, stop] = note.dataset.note.split(".");
      const text = beside[name]?.[reel]?.[stop] ?? "";
      const words = note.firstChild ?? note.appendChild(new Text()); // a new node costs far more
      if (words.data !== text) words.data = text;
    }
  }

  // Edited code may declare other controls. The reader's settings carry over where they can.
  replace(html) {
    const before = this.changes;
    this.places.forEach((place, i) => (place.innerHTML = html[i]));
    this.#takeUp(before);
  }

  #takeUp(settings = this.state.stored) {
    this.fields = this.#all("[name]");
    this.secrets = this.fields.filter((field) => "secret" in field.dataset && !field.dataset.unless);
    // Weights are real work, so the way back to them stands in sight.
    this.back = Object.assign(document.createElement("button"), { type: "button", className: "gm-back", textContent: "Bring back my settings" });
    this.back.addEventListener("click", () => {
      const own = this.state.others(this.#storable)[0];
      for (const field of this.fields.filter((each) => !each.kept)) this.#put(field, (field.vouched = own[field.name] ?? startOf(field)));
      this.state.looking = true;
      this.changed(...this.fields);
    });
    const weights = this.#all(".gm-weights")[0];
    weights ? weights.before(this.back) : this.places[1].append(this.back);
    // A handle may have been dragged, or a box typed in, before this script arrived.
    for (const range of this.#all("[type=range]")) {
      if (range.value !== range.defaultValue) this.#drag(range);
    }
    for (const field of this.fields) {
      const patterns = this.#all("[data-preset]").map((button) => JSON.parse(button.dataset.preset)[field.name]);
      if ("keep" in field.dataset) this.#keep(field, [startOf(field), ...patterns]);
      if ("example" in field.dataset) guardExample(field, [startOf(field), ...patterns], patterns);
      const value = settings[field.name];
      const known = !field.options || [...field.options].some((option) => option.value === value);
      if (typeof value === "string" && known && field.value === startOf(field)) field.value = field.vouched = value;
      this.#follow(field);
    }
    this.#showState();
  }

  // The text of each field that is not at its start.
  get changes() {
    return Object.fromEntries(this.fields.filter((f) => f.value !== startOf(f)).map((f) => [f.name, f.value]));
  }

  // The setting, in the form by which views are stored.
  get key() {
    const [typed, moved] = [this.typed, {}];
    for (const field of this.fields) {
      const [name] = field.name.split(".");
      const isNumber = field.inputMode === "decimal" && /^\s*\d+\.?\d{0,9}\s*$/.test(inDigits(field.value));
      if (isNumber) typed[name] = `${numberIn(field.value)}`;
      if ((isNumber ? typed[name] : field.value) !== startOf(field)) moved[name] = typed[name];
    }
    return keyOf(moved);
  }

  // Whether a field holds a secret, or text that may be one that was pasted in the wrong box.
  isSecret(field) {
    if (field.value === startOf(field)) return false;
    if ("secret" in field.dataset) return !field.dataset.unless || field.vouched !== field.value;
    const { secrets } = this;
    if (!secrets.length || field.options || /^\d{0,15}$/.test(field.value)) return false;
    const holds = (secret) => field.value.trim() === secret || (secret.length > 7 && field.value.includes(secret));
    return field.vouched !== field.value || secrets.some(({ value }) => value.trim() && holds(value.trim()));
  }

  // The present view can show that a field's text is what it should be, and no secret. It can also
  // show that a secret is in the wrong box. What looks like a seed needs the first, and any other
  // text only the absence of the second.
  vouch(view) {
    const proofs = this.fields.filter((field) => field.dataset.unless);
    // That the book's own example holds together says nothing of a seed that the reader has typed.
    const proved = proofs.some((field) => field.value !== startOf(field) && view.figure(field.dataset.unless));
    const before = this.fields.map((field) => this.isSecret(field));
    for (const field of proofs.length ? this.fields : []) {
      if (view.element.querySelector(`[data-holds-secret="${field.name}"]`)) field.vouched = undefined;
      else if (proved || !("secret" in field.dataset || /[\da-f]{32}/i.test(field.value))) field.vouched = field.value;
    }
    if (!this.state.looking) this.#remember(this.fields.filter((field, i) => this.isSecret(field) !== before[i]));
  }

  // A secret is remembered as empty, so that it is asked for again.
  get #storable() {
    const moved = this.fields.filter((field) => !field.kept && field.value !== startOf(field));
    return Object.fromEntries(moved.map((field) => [field.name, this.isSecret(field) ? "" : field.value]));
  }

  get #screen() {
    const texts = this.fields.filter((field) => field.kept && field.value !== startOf(field));
    return { ...this.#storable, ...Object.fromEntries(texts.map((field) => [field.name, field.value])) };
  }

  #remember(changed) {
    if (!changed.length) return;
    const settings = this.fields.filter((field) => !field.kept && (changed.includes(field) || this.isSecret(field)));
    const keepText = (field) => (field.dataset.into && this.#mark(field, field.written), field.kept.save());
    const keepTexts = () => !this.fields.filter((field) => field.kept).map(keepText).includes(false);
    this.state.save(this.#storable, settings.map((field) => field.name), keepTexts);
  }

  // Every setting by its name; weights.2.5 goes to weights[2][5].
  get typed() {
    const typed = {};
    for (const field of this.fields) {
      const [name, reel, stop] = field.name.split(".");
      if (reel === undefined) typed[name] = field.value;
      else ((typed[name] ??= [])[reel] ??= [])[stop] = field.value;
    }
    return typed;
  }

  // Shows a link's or an example's settings, and stores nothing. With `afresh`, settings that are
  // not given go back to their start. Kept text stays.
  apply(typed, afresh = false) {
    for (const field of this.fields) {
      const [name, reel, stop] = field.name.split(".");
      const given = reel === undefined ? typed[name] : typed[name]?.[reel]?.[stop];
      const value = typeof given === "string" ? given : afresh && !field.kept ? startOf(field) : field.value;
      if (value === field.value) continue;
      this.#look(field, value);
      for (const source of this.#writtenInto(field)) this.#look(source, "");
    }
    this.changed();
  }

  #look(field, text) {
    this.state.looking = true;
    if (text === field.value) return;
    if (field.kept) field.kept.look(text), (field.written = false);
    else field.value = field.vouched = text;
    this.#follow(field);
  }

  reset() {
    const own = (field) => (field.dataset.shared ?? `${this.name}.`).startsWith(`${this.name}.`);
    for (const field of this.fields.filter(own)) {
      if (field.kept && "private" in field.dataset) field.kept.forget();
      else this.#put(field, startOf(field));
    }
    const { looking } = this.state;
    this.state.forget();
    this.state.looking = looking && !this.fields.every(own);
    this.changed();
  }

  // A view's offer of new text. One that comes unasked has written a box `into` another.
  accept(texts, asked) {
    const sources = this.fields.filter((field) => field.dataset.into in texts && !asked);
    const changed = this.fields.filter((field) => field.name in texts && field.value !== texts[field.name]);
    const looking = this.state.looking && !asked;
    for (const field of changed) {
      if (looking) field.kept.look(texts[field.name]);
      else this.#take(field, texts[field.name], asked);
    }
    const fresh = sources.filter((field) => !field.written);
    for (const field of fresh) looking ? (field.written = true) : this.#mark(field, true);
    if (changed.length || fresh.length) this.changed(...(looking ? [] : changed));
  }

  #take(field, text, asked) {
    // Of a run of writings, only the text before the first is worth keeping.
    if (field.kept) field.kept.quiet = true;
    if (asked || field.value !== field.lastWritten) field.kept?.giveWay(asked);
    field.value = field.lastWritten = text;
    if (asked) this.#edited(field);
    else field.kept?.save();
  }

  // Takes the text that another explainer's box now has. That box has done any keeping.
  adopt(field, text, looking) {
    if (looking) return this.apply({ [field.name]: text });
    if (!field.kept) field.value = text;
    else field.kept.look(text, true), this.#followUp(field);
    this.changed();
  }

  #put(field, value) {
    if (value === field.value) return;
    field.kept?.giveWay();
    field.value = value;
    this.#follow(field);
    this.#edited(field);
  }

  #keep(field, supplied) {
    field.kept = new Kept(field, `${this.name}.${field.name}`, supplied, (text) => this.put(field, text));
    field.written = Boolean(field.dataset.into && recall(`${field.kept.key}.written`));
  }

  #mark(field, written) {
    remember(`${this.name}.${field.name}.written`, (field.written = written) ? "yes" : null);
  }

  #writtenInto(field) {
    return this.fields.filter((source) => source.dataset.into === field.name && source.written);
  }

  #edited(field) {
    field.kept?.save();
    if (field.dataset.into) this.#mark(field, false);
    if (field.kept) this.#followUp(field);
  }

  // What was written into a box has done its work, and must not undo the next change to that box.
  #followUp(field) {
    for (const source of this.#writtenInto(field)) this.#put(source, "");
  }

  // A box cannot be downloaded while something waits to be written into it. An example is lit
  // while the controls are as it set them.
  #showState() {
    for (const button of this.#all("[data-action=save]")) button.disabled = this.awaited.length > 0;
    this.back.hidden = !this.state.others(this.#storable).length;
    const { typed } = this;
    for (const button of this.#all("[data-preset]")) {
      button.sets ??= Object.entries(JSON.parse(button.dataset.preset));
      button.setAttribute("aria-pressed", button.sets.every(([name, value]) => `${value}` === `${typed[name]}`));
    }
  }

  #input(target) {
    if (target.type === "range") this.#drag(target);
    else this.#follow(target), this.#edited(target);
    // An option may bring settings of its own.
    const brought = JSON.parse(target.selectedOptions?.[0].dataset.with ?? "{}");
    const others = this.fields.filter(({ name }) => name in brought);
    for (const field of others) this.#put(field, brought[field.name]);
    this.changed(target.type === "range" ? target.parentElement.querySelector("[name]") : target, ...others);
  }

  #drag(range) {
    const box = range.parentElement.querySelector("[name]");
    box.value = range.dataset.slides ? range.value : stopsOf(range)[range.value];
    this.#follow(box, true);
  }

  // Brings what stands beside a field into line with it.
  #follow(field, dragged = false) {
    const row = field.parentElement;
    if (field.dataset.high) row.classList.toggle("gm-changed", field.value !== startOf(field));
    for (const picture of row.querySelectorAll("[data-option]")) picture.hidden = picture.dataset.option !== field.value;
    const range = row.querySelector("[type=range]");
    const value = numberIn(field.value);
    const step = row.querySelector("[data-by]");
    if (step) {
      const by = Number.isInteger(value) ? stopsOf(range).find((stop) => stop > value) - value : 0;
      [step.dataset.by, step.textContent, step.disabled] = [by || 0, `+${(by || 1).toLocaleString(document.documentElement.lang)}`, !by];
    }
    if (!range || Number.isNaN(value)) return;
    if (range.dataset.slides) {
      // A bar stretches for a typed weight, but keeps its scale while its handle is dragged.
      if (!dragged) range.max = Math.min(field.dataset.high, Math.max(range.dataset.reach, value));
      range.value = value;
      return range.style.setProperty("--gm-at", `${(100 * range.value) / range.max}%`);
    }
    range.value = nearest(range, value);
    range.setAttribute("aria-valuetext", `${field.value} ${row.querySelector(".gm-unit").textContent}`);
  }

  #click(button) {
    const { action, file, preset, reel, seed, draws } = button.dataset;
    const field = button.parentElement.querySelector("[name]");
    if (preset) this.apply(JSON.parse(preset));
    else if (reel) this.#turnTo(button);
    else if (action === "draw") this.#draw(this.fields.find(({ name }) => name === seed), Number(draws));
    else if (action === "clear") this.put(field, ""), field.focus();
    else if (action === "save") download(file, field.value);
  }

  // After the last seed that has a stored view comes the first, unless the card can go on.
  #draw(field, stored) {
    const place = numberIn(field.value) - startOf(field);
    if (stored && !(place >= 0 && place < stored - 1) && !this.canGoOn()) this.put(field, startOf(field));
    else this.#nudge(field, 1);
  }

  // A phone has room for one reel at a time.
  #turnTo(button) {
    const reels = button.closest("fieldset").querySelectorAll(".gm-reel");
    [...button.parentElement.children].forEach((tab, i) => {
      tab.setAttribute("aria-pressed", tab === button);
      reels[i].classList.toggle("gm-turned-to", tab === button);
    });
  }

  #nudge(field, by) {
    const high = Number(field.dataset.high ?? Infinity);
    field.value = Math.min(high, Math.max(0, (Math.trunc(numberIn(field.value)) || 0) + by));
    this.#input(field);
  }
}
