// The four parts of the application, which can be corrected, left out and marked.

import { byId, fromTemplate } from "./dom.js";
import { MarkedText } from "./marked.js";
import { findTitle, keyWords } from "./sources.js";

const LABELS = { claim: "Claim to title", claims: "Claim set", abstract: "Abstract", field: "Technical field" };
const NAMES = { claim: "claim", claims: "claim set", abstract: "abstract", field: "field" };

const parts = Object.entries(LABELS).map(([name, label]) => {
  const root = fromTemplate("part-template");
  const editor = new MarkedText(root);
  root.dataset.part = name;
  root.querySelector(".tick span").textContent = label;
  editor.area.ariaLabel = `Text of the ${NAMES[name]}`;
  if (name === "claim") root.querySelector(".row").append(byId("claim-choice"));
  byId("parts").append(root);
  const [tick, box, unread] = [".tick input", ".box", ".unread"].map((selector) => root.querySelector(selector));
  return { name, editor, tick, box, unread };
});

const inUse = () => parts.filter(({ editor, tick }) => tick.checked && editor.text.trim());

export function onPartsChanged(work) {
  for (const { editor, tick } of parts) {
    for (const control of [editor.area, tick]) control.addEventListener("input", work);
  }
}

/** As with `--claim N`, a claim that the user picked is read alone at first. */
export function showParts(found, isClaimAlone) {
  for (const { name, editor, tick, box } of parts) {
    editor.text = [found[name]].flat().join("\n\n");
    tick.checked = name === "claim" || !isClaimAlone;
    box.scrollTop = 0;
  }
}

/** The parts in use, as the API takes them. Blank lines part the claims of a set. */
export function application() {
  const value = (name, text) => (name === "claims" ? text.trim().split(/\n\s*\n/) : text);
  return Object.fromEntries(inUse().map(({ name, editor }) => [name, value(name, editor.text)]));
}

/** `read` names the parts that the model used. */
export function showUnread(read) {
  for (const part of parts) part.unread.hidden = !read || read.includes(part.name) || !inUse().includes(part);
}

/** Marks the title's words in the parts, and says in words where each was first found. */
export function markSources(title) {
  const lines = [];
  let left = [...new Set(keyWords(title))];
  for (const { editor } of parts) editor.mark([]);
  for (const { name, editor, box } of inUse().filter(({ unread }) => unread.hidden)) {
    const { spans, has } = findTitle(title, editor.text);
    editor.mark(spans);
    showAMark(box);
    if (left.some(has)) lines.push(`From the ${NAMES[name]}: ${left.filter(has).join(", ")}.`);
    left = left.filter((word) => !has(word));
  }
  if (left.length) lines.push(`Not in the text read: ${left.join(", ")}.`);
  return lines.join(" ");
}

function showAMark(box) {
  const tops = [...box.querySelectorAll("mark")].map((mark) => mark.offsetTop);
  const isSeen = (top) => top >= box.scrollTop && top < box.scrollTop + box.clientHeight;
  if (tops.length && !tops.some(isSeen) && !box.contains(document.activeElement)) {
    box.scrollTop = tops[0] - box.clientHeight / 3;
  }
}
