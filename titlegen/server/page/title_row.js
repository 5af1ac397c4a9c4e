// One title, which can be pointed at, copied, explained and edited.

import { post } from "./api.js";
import { byId, debounced, fromTemplate, latestOnly, say, sentence } from "./dom.js";
import { MarkedText } from "./marked.js";
import { options } from "./options.js";
import { application, markSources } from "./parts.js";

const INVITATION = byId("sources").textContent;

export class TitleRow {
  root = fromTemplate("title-template");
  editor = new MarkedText(this.root);
  nextSignal = latestOnly();

  /** `proposal` is the API's title, or nothing for one that the user will write. */
  constructor(proposal, rank, explain) {
    const { root, editor } = this;
    const scoreSoon = debounced(() => this.score());
    this.proposal = proposal;
    editor.text = proposal?.title ?? "";
    editor.area.ariaLabel = proposal ? `Title ${rank}` : "Your title";
    editor.area.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
    editor.area.addEventListener("input", () => {
      root.classList.toggle("edited", this.isEdited);
      this.point();
      scoreSoon();
    });
    for (const name of ["pointerenter", "focusin"]) root.addEventListener(name, () => this.point());
    root.querySelector(".copy").addEventListener("click", (event) => this.copy(event.target));
    root.querySelector(".explain").addEventListener("click", () => explain(rank));
    this.show(proposal);
  }

  get isEdited() {
    return this.editor.text.trim() !== "" && this.editor.text !== this.proposal?.title;
  }

  point() {
    say("sources", markSources(this.editor.text) || INVITATION);
  }

  show(title, warnings = []) {
    const notes = [...(title?.notes ?? []), ...warnings];
    if (title && !title.finished) notes.push("the length limit cut this title short");
    this.root.querySelector(".score").textContent = title?.score.toFixed(2) ?? "";
    this.root.querySelector(".notes").textContent = notes.map(sentence).join("\n");
  }

  async score() {
    const signal = this.nextSignal();
    if (!this.isEdited) return this.show(this.editor.text.trim() ? this.proposal : undefined);
    const { model, style, office } = options();
    try {
      const asked = { ...application(), model, style, office, title: this.editor.text };
      const { titles, warnings = [] } = await (await post("score", asked, signal)).json();
      const alreadyShown = byId("titles-warnings").textContent;
      this.show(titles[0], warnings.filter((warning) => !alreadyShown.includes(sentence(warning))));
    } catch (error) {
      if (!signal.aborted) this.show(undefined, [error.message]);
    }
  }

  async copy(button) {
    try {
      await navigator.clipboard.writeText(this.editor.text);
    } catch {
      this.editor.area.select(); // Over plain HTTP from another machine, there is only the old way.
      document.execCommand("copy");
    }
    button.textContent = "Copied";
    say("announcement", `Copied: ${this.editor.text}`);
    setTimeout(() => (button.textContent = "Copy"), 1500);
  }
}
