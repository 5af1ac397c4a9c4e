// Calls to the server. A refusal is thrown as an Error with the server's message.

const token = new URLSearchParams(location.search).get("token");

async function call(path, settings = {}) {
  const headers = { ...settings.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(path, { ...settings, headers }).catch((error) => {
    if (error.name === "AbortError") throw error;
    throw new Error("there is no answer: is `titlegen serve` still running?");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

export const get = async (path) => (await call(path)).json();

export const constants = await get("page/constants.json");

export function post(route, body, signal) {
  const headers = { "Content-Type": "application/json" };
  return call(`api/${route}`, { method: "POST", headers, body: JSON.stringify(body), signal });
}

export async function upload(route, file, options, signal) {
  if (file.size > constants.fileBytes) {
    throw new Error(`the file is over ${constants.fileBytes / 1e6} MB; split it, or use \`titlegen predict\``);
  }
  const body = await file.arrayBuffer().catch(() => {
    throw new Error("the file has changed, or is a folder; open it again, or zip the folder");
  });
  const query = new URLSearchParams({ name: file.name });
  for (const [key, values] of Object.entries(options)) {
    for (const value of [values].flat()) if (value) query.append(key, value);
  }
  return call(`api/${route}?${query}`, { method: "POST", body: new Blob([body]), signal });
}

export async function* jsonLines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}
