// A whole table: its progress, its first rows and its download.

import { jsonLines, upload } from "./api.js";
import { byId, complain, element, latestOnly, offer, onFileChosen, say, sentence } from "./dom.js";
import { blameOption, options } from "./options.js";

const nextSignal = latestOnly();
const preview = byId("preview").tBodies[0];
let table;

export async function titleTable(file) {
  const signal = nextSignal();
  const asked = { ...options(), format: byId("format").value, claim_column: byId("claim-column").value.trim() };
  begin(file);
  try {
    const { name, blob } = await follow(await upload("table", file, asked, signal));
    byId("download").download = name;
    offer(byId("download"), blob);
    end("Done.");
  } catch (error) {
    if (signal.aborted) return;
    if (!blameOption(error)) complain("table-error", error);
    end("Stopped.");
  }
}

async function follow(response) {
  const chunks = [];
  for await (const line of jsonLines(response)) {
    if (line.error) throw new Error(line.error);
    if (line.bytes) chunks.push(Uint8Array.from(atob(line.bytes), (byte) => byte.charCodeAt(0)));
    else showProgress(line);
    if (line.row) showRow(line.row);
    if (line.name) return { name: line.name, blob: new Blob(chunks) };
  }
  throw new Error("titlegen stopped before the table was done");
}

function begin(file) {
  table = file;
  offer(byId("download"));
  blameOption();
  preview.replaceChildren();
  byId("job").hidden = byId("cancel").hidden = byId("table-progress").hidden = false;
  byId("again").hidden = true;
  byId("table-progress").removeAttribute("value");
  byId("cancel").focus();
  say("table-name", file.name);
  say("table-status", "Working…");
  say("table-count");
  say("table-error");
}

function end(status) {
  const hadFocus = document.activeElement === byId("cancel");
  byId("cancel").hidden = byId("table-progress").hidden = true;
  byId("again").hidden = false;
  if (hadFocus) byId(byId("download").hidden ? "again" : "download").focus();
  say("table-status", status);
}

function showProgress({ rows, done, failed }) {
  const count = (number) => number.toLocaleString("en");
  const failures = failed ? ` ${count(failed)} got no title; the file's column “error” says why.` : "";
  Object.assign(byId("table-progress"), { max: rows, value: done });
  say("table-count", `${count(done)} of ${count(rows)} rows.${failures}`);
}

function showRow({ id, titles, error, confidence }) {
  const title = element("td", error ? sentence(error) : titles[0].title);
  title.classList.toggle("error", Boolean(error));
  preview.insertRow().append(element("td", id), title, element("td", confidence?.toFixed(2) ?? "–"));
}

onFileChosen("choose-table", "table-file", titleTable);
byId("again").addEventListener("click", () => titleTable(table));
byId("cancel").addEventListener("click", () => {
  nextSignal();
  end("Cancelled.");
});
