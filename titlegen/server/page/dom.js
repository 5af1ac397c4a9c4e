// Text only ever enters the page as text: nothing here or elsewhere parses markup.

export const byId = (id) => document.getElementById(id);

export const fromTemplate = (id) => byId(id).content.firstElementChild.cloneNode(true);

export function element(name, text) {
  return Object.assign(document.createElement(name), { textContent: text });
}

export function say(id, text = "") {
  byId(id).textContent = text;
}

/** A message of the command line's as a sentence, with its flags under the page's names. */
export function sentence(message) {
  const names = { prefix: "Start with", require: "Require", ban: "Ban", "claim-column": "Column of claims" };
  const plain = message.replace(/--([a-z-]+)/g, (flag, name) => (names[name] ? `“${names[name]}”` : flag));
  const capitalised = plain.replace(/^[a-z']+(?=[ ,])/, (word) => word[0].toUpperCase() + word.slice(1));
  return /[.?]$/.test(capitalised) ? capitalised : `${capitalised}.`;
}

export function complain(id, error) {
  if (error.name !== "AbortError") say(id, sentence(error.message));
}

export function debounced(work) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, 250);
  };
}

/** Gives signals of which each aborts the one before, so that a late answer never wins. */
export function latestOnly() {
  let controller;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

/** Points a link at a file in memory, and frees the one before. */
export function offer(link, blob) {
  URL.revokeObjectURL(link.href);
  link.hidden = !blob;
  if (blob) link.href = URL.createObjectURL(blob);
}

export function onFileChosen(buttonId, inputId, take) {
  const input = byId(inputId);
  byId(buttonId).addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    if (input.files.length) take(input.files[0]);
    input.value = "";
  });
}
