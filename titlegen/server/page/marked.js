// A text area that grows with its text and can mark stretches of it.

import { element } from "./dom.js";

export class MarkedText {
  constructor(root) {
    [this.copy, this.area] = root.querySelector(".marked").children;
    this.area.addEventListener("input", () => this.mark([]));
    this.mark([]);
  }

  get text() {
    return this.area.value;
  }

  set text(text) {
    this.area.value = text;
    this.mark([]);
  }

  /** `spans` are [start, end] pairs in order. */
  mark(spans) {
    const pieces = document.createDocumentFragment();
    let done = 0;
    for (const [start, end] of spans) {
      pieces.append(this.text.slice(done, start), element("mark", this.text.slice(start, end)));
      done = end;
    }
    pieces.append(`${this.text.slice(done)}\u200b`); // An empty last line would have no height.
    this.copy.replaceChildren(pieces);
  }
}
