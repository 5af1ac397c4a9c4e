// The form that both tasks share, and the loading of a model that needs a download.

import { get, post } from "./api.js";
import { byId, complain, debounced, element, say } from "./dom.js";

const form = byId("options");
const ready = new Map();
let model; // The last one chosen that is ready.

/** The options that are set, as the API takes them. */
export function options() {
  const { require, ban, k, ...rest } = Object.fromEntries(new FormData(form));
  const list = (text) => text.split(/;|,(?!\S*-)/).map((entry) => entry.trim()).filter(Boolean); // Not "N,N'-".
  const all = { ...rest, model, k: Number(k), prefix: rest.prefix.trim(), require: list(require), ban: list(ban) };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value.length !== 0));
}

export function onOptionsChanged(work) {
  const soon = debounced(work);
  form.addEventListener("input", (event) => (event.target.matches("input") ? soon() : work()));
}

/** Shows an error beside the option that it names, if it names one. With none, clears it. */
export function blameOption(error) {
  const names = [...(error?.message.matchAll(/--(prefix|require|ban)\b/g) ?? [])].map((match) => match[1]);
  for (const input of form.querySelectorAll("input")) input.ariaInvalid = names.includes(input.name);
  if (names.length) complain("options-error", error);
  else say("options-error");
  return names.length > 0;
}

function chooseModel() {
  const chosen = form.elements.model.value;
  if (ready.has(chosen)) model = chosen;
  form.elements.style.disabled = !ready.get(model).has_styles;
  form.elements.style.title = form.elements.style.disabled ? `The model ${model} has no styles` : "";
  byId("model-needs").hidden = ready.has(chosen);
  if (!byId("load-model").disabled) say("model-status", `Until then, titles come from ${model}.`);
}

async function showDownload(name) {
  const { downloaded, size } = (await get("api/models")).find((state) => state.name === name);
  const megabytes = (bytes) => Math.floor(bytes / 1e6);
  if (!byId("load-model").disabled) return;
  if (size > 1e6 && downloaded < size) {
    byId("model-progress").value = downloaded / size;
    say("model-status", `Downloaded ${megabytes(downloaded)} of ${megabytes(size)} MB`);
  } else {
    byId("model-progress").removeAttribute("value");
    say("model-status", "Preparing…");
  }
}

async function loadModel() {
  const select = form.elements.model;
  const name = select.value;
  const watcher = setInterval(() => showDownload(name).catch(() => {}), 500);
  byId("load-model").disabled = true;
  byId("model-progress").hidden = false;
  say("model-error");
  say("model-status", "Preparing…");
  try {
    ready.set(name, await (await post(`models/${name}`)).json());
  } catch (error) {
    complain("model-error", error);
  }
  clearInterval(watcher);
  byId("load-model").disabled = false;
  byId("model-progress").hidden = true;
  select.focus();
  select.dispatchEvent(new Event("input", { bubbles: true }));
}

for (const state of await get("api/models")) {
  form.elements.model.append(element("option", state.name));
  if (state.ready) ready.set(state.name, state);
}
chooseModel();
form.elements.model.addEventListener("input", chooseModel);
byId("load-model").addEventListener("click", loadModel);
