// Switches between the two tasks, and gives a dropped file to the one in view.

import { byId, say } from "./dom.js";
import { openDraft } from "./draft.js";
import { titleTable } from "./portfolio.js";

const { body } = document;

function showTask() {
  body.dataset.task = location.hash === "#portfolio" ? "portfolio" : "draft";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#${body.dataset.task}` ? "page" : null;
  }
}

function onDrag(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  body.classList.toggle("dragging", event.type === "dragover");
  if (event.type !== "drop") return;
  const [file, another] = event.dataTransfer.files;
  const isPortfolio = body.dataset.task === "portfolio";
  if (another) {
    const errorId = isPortfolio ? "table-error" : byId("found").hidden ? "start-error" : "found-error";
    say(errorId, "Drop one file at a time. To title many, zip them and drop the zip on “A portfolio”.");
  } else if (file) {
    (isPortfolio ? titleTable : openDraft)(file);
  }
}

showTask();
addEventListener("hashchange", showTask);
for (const name of ["dragover", "dragleave", "drop"]) addEventListener(name, onDrag);
if (!["localhost", "127.0.0.1", "[::1]"].includes(location.hostname)) {
  say("privacy", `Runs on ${location.hostname}, and keeps nothing.`);
}
