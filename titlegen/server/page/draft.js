// From pasted text or a file to the parts of one application.

import { upload } from "./api.js";
import { byId, complain, debounced, latestOnly, onFileChosen, say, sentence } from "./dom.js";
import { onOptionsChanged } from "./options.js";
import { onPartsChanged, showParts } from "./parts.js";
import { titleTable } from "./portfolio.js";
import { clearTitles, rank } from "./titles.js";

const nextSignal = latestOnly();
let source; // The file whose parts are shown.

export async function openDraft(file, claim) {
  const signal = nextSignal();
  const errorId = source ? "found-error" : "start-error";
  say(errorId);
  say("start-status", `Reading ${file.name}…`);
  try {
    show(file, await (await upload("parts", file, { claim }, signal)).json(), claim);
  } catch (error) {
    if (signal.aborted) return;
    complain(errorId, new Error(file === source ? error.message : `can't use ${file.name}: ${error.message}`));
  }
  say("start-status");
}

function show(file, found, claim) {
  const isNew = file !== source;
  source = file;
  byId("start").hidden = true;
  byId("found").hidden = false;
  byId("has-more").hidden = !found.has_more;
  byId("claim-choice").hidden = found.claims.length < 2;
  byId("claim-number").value = found.claim_number;
  say("source-name", file.name);
  say("found-warnings", found.warnings.map(sentence).join("\n"));
  if (isNew) {
    clearTitles();
    byId("found-heading").focus();
    source.usualClaim = found.claim_number;
  }
  showParts(found, Boolean(claim) && Number(claim) !== source.usualClaim);
  rank();
}

function openPasted() {
  const text = byId("pasted").value;
  if (text.trim()) return openDraft(new File([text], "the pasted text"));
  say("start-error", "Paste some text first, or open a file.");
  byId("pasted").focus();
}

function startOver() {
  nextSignal();
  source = undefined;
  clearTitles();
  say("found-error");
  byId("found").hidden = true;
  byId("start").hidden = false;
  byId("pasted").focus();
  byId("pasted").select();
}

async function openExample() {
  openDraft(new File([await (await fetch("page/example.txt")).blob()], "the example"));
}

const rankIfOpen = () => source && rank();
onFileChosen("choose-draft", "draft-file", openDraft);
onPartsChanged(debounced(rankIfOpen));
onOptionsChanged(rankIfOpen);
byId("propose").addEventListener("click", openPasted);
byId("pasted").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) openPasted();
});
byId("example").addEventListener("click", openExample);
byId("start-over").addEventListener("click", startOver);
byId("claim-number").addEventListener("change", (event) => openDraft(source, event.target.value));
byId("title-all").addEventListener("click", () => {
  location.hash = "portfolio";
  titleTable(source);
});
