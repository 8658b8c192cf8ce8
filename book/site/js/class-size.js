// What the box for a class's size shows. A class has a size only once work is set or marked for it,
// so typing in the boxes changes no class.
import { Inbox } from "./inbox.js";

export class ClassSize {
  #typed = {}; // for the test and for homework, a size that has been typed and not yet used

  // `usual` has the size with which each of the two begins.
  constructor(box, usual) {
    this.box = box;
    this.usual = usual;
  }

  static kind(chapter) {
    return chapter === "test" ? "versions" : "size";
  }

  typed(chapter) {
    this.#typed[ClassSize.kind(chapter)] = this.box.value;
  }

  used(chapter) {
    const kind = ClassSize.kind(chapter);
    this.usual[kind] = this.box.value;
    delete this.#typed[kind];
  }

  // A class that is new to this chapter has the size that it has in another.
  show(chapter, number, chapters) {
    const kind = ClassSize.kind(chapter);
    const sizes = chapters.filter((other) => ClassSize.kind(other) === kind).map((other) => new Inbox(other, number).size);
    this.box.value = new Inbox(chapter, number).size ?? this.#typed[kind] ?? sizes.find(Boolean) ?? this.usual[kind];
  }
}
