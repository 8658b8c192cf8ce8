// A card's one state: its settings, its text and its answers about that text.
//
// The lasting storage has the reader's own state. A link or an example is only looked at, and is stored
// once the reader goes on from it: then all of it is theirs, and what they had before can be brought back.
// Meanwhile the tab notes what is on the screen, so that a reload or the other edition shows the same.
import { change, noteForTab, recallData, remember, tabNote } from "./storage.js";

const MOST_EARLIER = 5;
const same = (a, b) => JSON.stringify(Object.entries(a).sort()) === JSON.stringify(Object.entries(b).sort());

export class CardState {
  looking = false;

  constructor(card) {
    this.name = `${card}.settings`;
  }

  get stored() {
    return recallData(this.name) ?? {};
  }

  // The reader's own settings, latest first, that differ from those now shown.
  others(shown) {
    const own = [...(this.looking ? [this.stored] : []), ...(recallData(`${this.name}.earlier`) ?? [])];
    return own.filter((settings) => Object.keys(settings).length && !same(settings, shown));
  }

  // `shown` has each setting that is not at its start, and `names` are those that the reader changed.
  // `keepTexts` stores the card's texts, and says whether they are safe.
  save(shown, names, keepTexts) {
    if (!this.looking) {
      const untouched = Object.entries(this.stored).filter(([name]) => !names.includes(name));
      const changed = Object.entries(shown).filter(([name]) => names.includes(name));
      if (names.length) this.#store([...untouched, ...changed]);
      return;
    }
    const earlier = this.others(shown).slice(0, MOST_EARLIER);
    const isSafe = keepTexts() && change(`${this.name}.earlier`, () => (earlier.length ? earlier : null));
    if (isSafe && this.#store(Object.entries(shown))) this.looking = false;
  }

  #store(entries) {
    return change(this.name, () => (entries.length ? Object.fromEntries(entries) : null));
  }

  // `screen` has each field that is not at its start.
  note(screen) {
    const isWorthNoting = this.looking || Object.keys(screen).length;
    noteForTab(this.name, isWorthNoting ? JSON.stringify({ screen, looking: this.looking }) : null);
  }

  // What this tab last showed, unless that is all in `own`, to which another tab may have added.
  lastScreen(own) {
    const { screen, looking } = JSON.parse(tabNote(this.name)) ?? { screen: {} };
    const isOwn = !looking && Object.entries(screen).every(([name, value]) => own[name] === value);
    return isOwn ? undefined : screen;
  }

  forget() {
    for (const name of [this.name, `${this.name}.earlier`]) remember(name, null);
    noteForTab(this.name, null);
    this.looking = false;
  }
}
