// What a teacher has pasted for one class, paste by paste. Each call reads the storage afresh, so
// that no tab can erase what another has added.
import { inDigits } from "./answers.js";
import { names, recallData, remember } from "./storage.js";

const unstored = new Map(); // the classes that the browser will not keep

export class Inbox {
  constructor(chapter, number) {
    this.name = `homework.inbox.${chapter}.${inDigits(number).trim().replace(/^0+(?=.)/, "")}`;
  }

  // Browser storage 3 kept a class apart if its number was typed in other digits.
  static gather() {
    for (const name of names("homework.inbox.").filter((each) => inDigits(each) !== each)) {
      const [, , chapter, number] = name.split(".");
      const inbox = new Inbox(chapter, number);
      const [own, other] = [inbox.#entry, { pastes: [], undone: [], ...recallData(name) }];
      const sizes = [own.size, other.size].filter(Boolean).sort((a, b) => inDigits(b) - inDigits(a));
      const joined = { pastes: [...own.pastes, ...other.pastes], undone: [...own.undone, ...other.undone], size: sizes[0] };
      if (inbox.#write(joined)) remember(name, null);
    }
  }

  get #entry() {
    return { pastes: [], undone: [], ...(unstored.get(this.name) ?? recallData(this.name)) };
  }

  // It says whether the change is safe in storage.
  #write(changes) {
    const entry = { ...this.#entry, ...changes };
    if (remember(this.name, JSON.stringify(entry))) unstored.delete(this.name);
    else unstored.set(this.name, entry);
    return this.isSafe;
  }

  get isSafe() {
    return !unstored.has(this.name);
  }

  get pastes() {
    return this.#entry.pastes;
  }

  get size() {
    return this.#entry.size;
  }

  get canRedo() {
    return this.#entry.undone.length > 0;
  }

  setSize(size) {
    return this.#write({ size });
  }

  add(text) {
    return this.#write({ pastes: [...this.pastes, text] });
  }

  // Only the hand-ins are kept, once they have been found, and not the talk around them.
  shorten(pastes) {
    if (!this.isSafe || `${pastes}` !== `${this.pastes}`) this.#write({ pastes: pastes.filter(Boolean) });
  }

  undo() {
    const { pastes, undone } = this.#entry;
    this.#write({ pastes: pastes.slice(0, -1), undone: [...undone, ...pastes.slice(-1)] });
  }

  redo() {
    const { pastes, undone } = this.#entry;
    this.#write({ pastes: [...pastes, ...undone.slice(-1)], undone: undone.slice(0, -1) });
  }
}
