// A box whose text is the reader's own work. It survives a reload, and whatever replaces it (a
// paste, an edited template, another tab) first puts it among the earlier versions.
import { recall, recallData, remember } from "./storage.js";

const MOST_VERSIONS = 20;
const MOST_CHARACTERS = 300_000; // of a box's stored versions, in a storage that holds five million
const unstored = new Map(); // the versions that only this page has

export class Kept {
  #text; // the box's text before its latest change
  #isOwn = true; // whether that is the reader's, and not a link's or an example's

  // `supplied` has the texts that the book itself offers, which cannot be lost.
  constructor(field, own, supplied, restore, button) {
    Object.assign(this, { field, supplied, key: field.dataset.shared ?? own });
    // Releases before boxes were shared, or had versions, kept a text under each of these keys.
    for (const old of [`${own}.earlier`, ...(own === this.key ? [] : [own])]) {
      const text = recall(old);
      // It becomes the shared text only if the reader has no work in the owner's boxes.
      const owner = document.getElementById(`explainer-${this.key.split(".")[0]}`);
      const alone = old === own && [...(owner?.querySelectorAll("[data-keep]") ?? [])].every((box) => box.value === box.defaultValue);
      if (text !== null && (alone ? remember(this.key, text) : this.setAside(text))) remember(old, null);
    }
    const stored = recall(this.key);
    if (stored !== null) {
      if (field.value !== field.defaultValue) this.setAside(field.value);
      field.value = stored;
    }
    this.#text = field.value;
    field.parentElement.insertAdjacentHTML("beforeend", `<span class="gm-versions" hidden><select aria-label="Earlier versions"></select></span>`);
    this.tools = field.parentElement.lastElementChild;
    const list = this.tools.firstElementChild;
    button ??= Object.assign(document.createElement("button"), { type: "button", textContent: "Bring back my text" });
    [button.hidden, button.dataset.action] = [false, button.dataset.action ?? "earlier"];
    list.before(button);
    button.addEventListener("click", () => restore(this.others[0].text));
    list.addEventListener("input", (event) => (event.stopPropagation(), list.value && restore(this.listed[list.value].text)));
    addEventListener("storage", () => this.offer());
    this.offer();
  }

  get versions() {
    const all = [...(unstored.get(this.key) ?? []), ...(recallData(`${this.key}.versions`) ?? [])].sort((a, b) => b.at - a.at);
    return all.filter(({ text }, i) => all.findIndex((other) => other.text === text) === i);
  }

  // What can be brought back. That may be the stored text itself.
  get others() {
    const stored = recall(this.key);
    const first = stored?.trim() ? [{ text: stored, at: Date.now() }] : [];
    return [...first, ...this.versions.filter(({ text }) => text !== stored)].filter(({ text }) => text !== this.field.value);
  }

  // It says whether the text may now be replaced. Results that were pasted can be pasted again, so
  // a long version of those lasts only as long as the page.
  setAside(text, always = false) {
    if (!text.trim() || (this.supplied.includes(text) && !always)) return true;
    const versions = [{ text, at: Date.now() }, ...this.versions.filter((old) => old.text !== text)].slice(0, MOST_VERSIONS);
    const isWork = !("private" in this.field.dataset);
    let room = MOST_CHARACTERS;
    const fitting = versions.filter((version, i) => (room >= version.text.length || (isWork && !i)) && ((room -= version.text.length), true));
    const safe = remember(`${this.key}.versions`, fitting.length ? JSON.stringify(fitting) : null);
    unstored.set(this.key, safe ? versions.filter((version) => !fitting.includes(version)) : versions);
    return safe || !isWork;
  }

  // The box is about to lose its text.
  giveWay(always = false) {
    if (this.#isOwn) this.setAside(this.field.value, always);
  }

  // The box shows a text that is not the reader's, or that another box has already kept.
  look(text, isKept = false) {
    if (this.#isOwn && this.#text !== recall(this.key) && !isKept) this.setAside(this.#text);
    [this.field.value, this.#text, this.#isOwn] = [text, text, isKept || text === recall(this.key)];
    this.offer();
  }

  // Stores the box's text as the reader's own, and says whether it is safe.
  save() {
    const [before, now, stored] = [this.#text, this.field.value, recall(this.key)];
    let same = 0;
    while (same < before.length && before[same] === now[same]) same++;
    for (let end = 1; same < before.length && before.at(-end) === now.at(-end); end++) same++;
    const replaced = this.#isOwn && before.length - same > 20 && !this.quiet;
    const anothers = stored !== null && stored !== now && stored !== before;
    const owed = [anothers && stored, replaced && before].filter(Boolean).map((text) => this.setAside(text)).includes(false);
    const safe = !owed && remember(this.key, now === this.field.defaultValue ? null : now);
    this.field.parentElement.querySelector(".gm-unkept")?.remove();
    const warning = "This browser will not keep your text. Download or copy it before you leave.";
    if (!safe) this.field.insertAdjacentHTML("afterend", `<p class="gm-note gm-orange gm-unkept" role="alert">${warning}</p>`);
    [this.#text, this.quiet, this.#isOwn] = [now, false, true];
    this.offer();
    return safe;
  }

  // No copy of a private text stays on the device. The last can be brought back until the page is left.
  forget() {
    const text = recall(this.key) ?? this.#text;
    for (const name of [this.key, `${this.key}.versions`]) remember(name, null);
    unstored.set(this.key, this.supplied.includes(text) ? [] : [{ text, at: Date.now() }]);
    this.look(this.field.defaultValue, true);
  }

  offer() {
    this.listed = this.others;
    const label = ({ text, at }) => {
      const when = new Date(at).toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" });
      const lines = text.split("\n");
      const telling = lines.find((line) => line.trim() && !this.field.value.includes(line)) ?? lines[0];
      return `${when}: ${telling.trim().slice(0, 40)}`;
    };
    this.tools.hidden = !this.listed.length;
    this.tools.lastElementChild.replaceChildren(
      new Option(`Earlier versions (${this.listed.length})`, ""),
      ...this.listed.map((version, index) => new Option(label(version), index)),
    );
  }
}
