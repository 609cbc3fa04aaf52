// Asks watch how things stand, and keeps the bar, the notices and the pages in step with it.
// It polls, because a browser has six connections for all its tabs, and waiting would hold one each.

import { element, goTo, goToChanged, place, retryPictures, returnTo, showPages } from "/pages.js";

const PAUSE = { visible: 200, hidden: 2000, stopped: 1000 }; // milliseconds between questions
const PATIENCE = 20000;
const MOST_RUNS = 4; // of changed pages, in the bar
const STATES = { building: "Building…", failed: "Failed", ready: "Up to date", stopped: "Stopped" };

const byId = (id) => document.getElementById(id);
const places = new Map(JSON.parse(sessionStorage.getItem("places"))); // in each file, over a reload
const listed = new Map(); // what each list was last filled from
let shown = { name: null, version: null };
let wake = () => {};

// Null if there is no answer.
function ask(url) {
  return fetch(url, { signal: AbortSignal.timeout(PATIENCE) })
    .then((reply) => (reply.ok ? reply.json() : null))
    .catch(() => null);
}

function chosenFile() {
  return new URLSearchParams(location.hash.slice(1)).get("file");
}

// Both leave alone what has not changed, which keeps the focus, a selection and an open menu.
function say(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function fill(node, items, make) {
  const key = JSON.stringify(items);
  if (listed.get(node) !== key) node.replaceChildren(...items.map(make));
  listed.set(node, key);
}

function showState(state) {
  document.body.dataset.state = state;
  say(byId("state"), STATES[state]);
  byId("stopped").hidden = state !== "stopped";
}

function showStatus({ project, building, step, error, warnings, files }, file) {
  showState(building ? "building" : error ? "failed" : "ready");
  say(byId("project"), project);
  document.title = [error && "Failed", file?.name, project, "dicepress"].filter(Boolean).join(" · ");

  byId("error").hidden = !error;
  say(byId("place"), error?.place ?? "");
  say(byId("problem"), error?.problem ?? "");
  say(byId("advice"), `${file ? "These are the last good pages. " : ""}Mend it and save, and this will go.`);

  byId("warnings").hidden = !warnings.length;
  say(byId("warnings").firstElementChild, `${warnings.length} warning${warnings.length === 1 ? "" : "s"}`);
  fill(byId("warnings").lastElementChild, warnings, (text) => element("li", {}, text));

  byId("empty").hidden = Boolean(file);
  say(byId("empty"), building ? step || "Building the first pages…" : "There are no pages yet.");

  byId("file").hidden = byId("open").hidden = !file;
  const choices = files.map(({ name, changed }) => [changed ? `${name} (changed)` : name, name]);
  fill(byId("file"), choices, (choice) => new Option(...choice));
  if (file && byId("file").value !== file.name) byId("file").value = file.name;
  if (file) byId("open").href = `/${file.name.split("/").map(encodeURIComponent).join("/")}`;
}

function showChanges(pages) {
  const runs = [];
  pages.forEach(({ changed }, index) => {
    if (changed && runs.at(-1)?.last === index - 1) runs.at(-1).last = index;
    else if (changed) runs.push({ first: index, last: index });
  });
  byId("changes").hidden = !runs.length;
  say(byId("next"), `${pages.filter(({ changed }) => changed).length} changed`);
  byId("runs").classList.toggle("more", runs.length > MOST_RUNS);
  fill(byId("runs"), runs.slice(0, MOST_RUNS), ({ first, last }) => {
    const numbers = first === last ? `${first + 1}` : `${first + 1}–${last + 1}`;
    return element("button", { title: `Go to page ${first + 1}`, onclick: () => goTo(first) }, `p. ${numbers}`);
  });
}

function showFile(name, { version, pages }, widths) {
  const isOther = name !== shown.name, source = { file: name, widths };
  if (isOther) {
    keepPlace();
    showPages([], source);
  }
  showPages(pages, source);
  if (isOther) returnTo(places.get(name));
  showChanges(pages);
  shown = { name, version };
}

function keepPlace() {
  if (shown.name) places.set(shown.name, place());
  sessionStorage.setItem("places", JSON.stringify([...places]));
}

async function refresh() {
  const status = await ask("/status.json");
  if (!status) return showState("stopped");
  const chosen = chosenFile();
  const file = status.files.find(({ name }) => name === chosen) ?? status.files[0];
  if (!file) {
    if (shown.name) showFile(null, { version: null, pages: [] }, status.widths);
  } else if (file.name !== shown.name || file.version !== shown.version) {
    const listing = await ask(`/pages.json?file=${encodeURIComponent(file.name)}`);
    if (listing) showFile(file.name, listing, status.widths);
  }
  // If the reader chose another file meanwhile, the next round shows it.
  if (chosen === chosenFile()) showStatus(status, file);
  retryPictures();
}

byId("file").addEventListener("change", ({ target }) => {
  location.replace(`#${new URLSearchParams({ file: target.value })}`);
});
byId("next").addEventListener("click", () => goToChanged(1));
addEventListener("keydown", ({ key, target, altKey, ctrlKey, metaKey }) => {
  if (key === "Escape") byId("warnings").open = false;
  const step = { n: 1, p: -1 }[key.toLowerCase()];
  if (step && !(altKey || ctrlKey || metaKey || target === byId("file"))) goToChanged(step);
});
addEventListener("hashchange", () => wake());
addEventListener("pagehide", keepPlace);
document.addEventListener("visibilitychange", () => wake());
history.scrollRestoration = "manual";

for (;;) {
  await refresh().catch(reportError);
  const pause = PAUSE[document.body.dataset.state] ?? PAUSE[document.visibilityState];
  await new Promise((resolve) => setTimeout((wake = resolve), pause));
}
