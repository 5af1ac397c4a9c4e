// The ranked titles, kept in step with the parts and the options.

import { constants, post } from "./api.js";
import { byId, complain, latestOnly, offer, say, sentence } from "./dom.js";
import { blameOption, options } from "./options.js";
import { application, showUnread } from "./parts.js";
import { TitleRow } from "./title_row.js";

const nextSignal = latestOnly();
const nextPictureSignal = latestOnly();
let proposed = [];
let own = [];

export async function rank() {
  const signal = nextSignal();
  const asked = { ...application(), ...options() };
  byId("title-lists").ariaBusy = true;
  try {
    if (!Object.keys(application()).length) throw new Error("there is nothing to read: tick a part that has text");
    show(await (await post("titles", asked, signal)).json(), asked);
    blameOption();
  } catch (error) {
    if (signal.aborted) return;
    show({ titles: [] }, asked);
    if (blameOption(error)) say("titles-error", "No title fits the wording asked for above.");
    else complain("titles-error", error);
  }
  byId("title-lists").ariaBusy = false;
}

export function clearTitles() {
  nextSignal();
  proposed = own = [];
  for (const id of ["proposed", "own", "titles-error", "titles-warnings"]) say(id);
  blameOption();
  showConfidence();
  byId("title-lists").hidden = true;
  byId("no-titles").hidden = false;
}

function show({ titles, read, confidence, warnings = [] }, asked) {
  keepEditedTitles();
  proposed = titles.map((title, place) => new TitleRow(title, place + 1, (rank) => explain({ ...asked, rank })));
  byId("proposed").replaceChildren(...proposed.map((row) => row.root));
  byId("title-lists").hidden = false;
  byId("no-titles").hidden = true;
  say("titles-error");
  say("titles-warnings", warnings.map(sentence).join("\n"));
  say("unchecked", constants.unchecked[asked.office]);
  say("announcement", titles.length ? `${titles.length} titles. The first is: ${titles[0].title}` : "");
  showConfidence(confidence);
  showUnread(read);
  (proposed[0] ?? own[0]).point();
  for (const row of own) row.score();
}

/** A new ranking loses nothing that the user wrote: it moves to the list below. */
function keepEditedTitles() {
  for (const row of own) if (!row.isEdited) row.root.remove();
  const edited = proposed.filter((row) => row.isEdited).map((row) => row.editor.text);
  const added = [...edited, ""].map((text) => {
    const row = new TitleRow();
    row.editor.text = text;
    byId("own").append(row.root);
    return row;
  });
  own = [...own.filter((row) => row.isEdited), ...added];
}

function showConfidence(confidence) {
  byId("confidence").hidden = confidence === undefined;
  if (confidence === undefined) return;
  Object.assign(byId("confidence-meter"), { low: constants.lowConfidence, optimum: 1, value: confidence });
  say("confidence-value", confidence.toFixed(2) + (confidence < constants.lowConfidence ? ", low" : ""));
}

async function explain(asked) {
  const signal = nextPictureSignal();
  const [link, picture] = [byId("save-picture"), byId("picture")];
  offer(link);
  picture.hidden = true;
  say("why-error");
  say("why-status", "Drawing…");
  byId("why").showModal();
  try {
    offer(link, await (await post("explanation", asked, signal)).blob());
    Object.assign(picture, { src: link.href, hidden: false });
  } catch (error) {
    if (signal.aborted) return;
    complain("why-error", error);
  }
  say("why-status");
}
