// The column of pages. It draws those near the window, and holds the reader's place as they change.

const PIXELS_PER_POINT = 1.5;
const AT_ONCE = 2; // pictures on their way; the browser's other connections are for other tabs

const column = document.getElementById("pages");
const bar = document.querySelector("header");
const loading = new Set();
let slots = []; // each is {page, figure, sheet, drawn, failed}
let source = { file: null, widths: [] }; // whose pages they are, and the pictures' sizes

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function showPages(pages, from) {
  const old = slots, held = place();
  source = from;
  slots = predecessors(old, pages).map((slot, index) => describe(slot ?? newSlot(), pages[index], index));
  const kept = new Set(slots);
  for (const slot of old) if (!kept.has(slot)) slot.figure.remove();
  slots.forEach(({ figure }, index) => {
    if (column.children[index] !== figure) column.insertBefore(figure, column.children[index] ?? null);
  });
  if (held && kept.has(old[held.index])) {
    returnTo({ ...held, index: slots.indexOf(old[held.index]) });
  } else if (held) { // the reader's page has gone, so show what follows the last one that is left
    const before = old.slice(0, held.index).findLast((slot) => kept.has(slot));
    returnTo({ index: slots.indexOf(before) + 1, fraction: 0 });
  }
  draw();
}

// The first page that fills a fair part of the window, and how much of it has gone under the bar.
export function place() {
  const line = bar.offsetHeight + (innerHeight - bar.offsetHeight) / 3;
  const index = slots.findIndex(({ figure }) => figure.getBoundingClientRect().bottom > line);
  if (index < 0 || scrollY === 0) return null;
  const { top, height } = slots[index].figure.getBoundingClientRect();
  return { index, fraction: (bar.offsetHeight - top) / height };
}

export function returnTo(held) {
  const slot = held && slots[Math.min(held.index, slots.length - 1)];
  if (!slot) return scrollTo(0, 0);
  const { top, height } = slot.figure.getBoundingClientRect();
  const moved = Math.round(top + held.fraction * height - bar.offsetHeight);
  if (moved) scrollBy(0, moved);
}

export function goTo(index) {
  slots[index].figure.focus({ preventScroll: true });
  slots[index].figure.scrollIntoView();
}

// `step` is 1 or -1. It goes round at either end.
export function goToChanged(step) {
  // The last pages cannot reach the top of the window, so the focus says where we are.
  const focused = slots.findIndex((slot) => slot.figure === document.activeElement && !distance(slot));
  const from = focused >= 0 ? focused : (place()?.index ?? (step > 0 ? -1 : 0));
  const changed = slots.flatMap(({ page }, index) => (page.changed ? [index] : []));
  if (step < 0) changed.reverse();
  if (changed.length) goTo(changed.find((index) => (index - from) * step > 0) ?? changed[0]);
}

export function retryPictures() {
  for (const slot of slots) slot.failed = null;
  draw();
}

// For each new page, the slot of the old page that it was, if any.
function predecessors(old, pages) {
  const free = new Set(old), found = pages.map(() => undefined);
  const claim = (index, slot) => {
    if (!found[index] && free.delete(slot)) found[index] = slot;
  };
  const kinds = [(page) => [page.name], (page) => page.landmarks.slice(0, 1), (page) => page.landmarks];
  for (const keysOf of kinds) {
    const before = soleOwners(old.map((slot) => keysOf(slot.page)));
    for (const [key, index] of soleOwners(pages.map(keysOf))) claim(index, old[before.get(key)]);
  }
  // The others follow their neighbours.
  pages.forEach((_, index) => {
    if (index === 0 || found[index - 1]) claim(index, old[old.indexOf(found[index - 1]) + 1]);
  });
  return found;
}

// The keys that only one list has, each with that list's index.
function soleOwners(lists) {
  const owners = new Map();
  lists.forEach((keys, index) => keys.forEach((key) => owners.set(key, owners.has(key) ? -1 : index)));
  return new Map([...owners].filter(([, index]) => index >= 0));
}

function newSlot() {
  const sheet = element("div", { className: "sheet" });
  return { sheet, figure: element("figure", { tabIndex: -1 }, element("figcaption"), sheet) };
}

function describe(slot, page, index) {
  slot.figure.classList.toggle("changed", page.changed);
  slot.figure.style.width = `${Math.round(page.width * PIXELS_PER_POINT)}px`;
  slot.sheet.style.aspectRatio = `${page.width} / ${page.height}`;
  slot.figure.firstChild.replaceChildren(
    element("b", {}, `Page ${index + 1}`), element("span", {}, page.title), element("em", {}, "Changed"),
  );
  return Object.assign(slot, { page });
}

function distance({ figure }) {
  const { top, bottom } = figure.getBoundingClientRect();
  return Math.max(0, top - innerHeight, bar.offsetHeight - bottom);
}

function address({ page, sheet }) {
  const needed = sheet.clientWidth * devicePixelRatio;
  const width = source.widths.find((each) => each >= needed) ?? source.widths.at(-1);
  return `/pictures/${page.name}-${width}.png?file=${encodeURIComponent(source.file)}`;
}

function draw() {
  const wanted = [];
  for (const slot of slots) {
    const away = distance(slot) / innerHeight, url = address(slot);
    if (away > (slot.drawn === url ? 8 : 1.5)) { // let go of far pictures, and of stale ones sooner
      if (slot.drawn) slot.sheet.replaceChildren();
      slot.drawn = null;
    } else if (slot.drawn !== url && slot.failed !== url && !loading.has(slot)) {
      wanted.push({ slot, url, away });
    }
  }
  wanted.sort((a, b) => a.away - b.away);
  for (const { slot, url } of wanted.slice(0, AT_ONCE - loading.size)) load(slot, url);
}

// The old picture stays until the new one is ready to paint.
async function load(slot, url) {
  loading.add(slot);
  const picture = element("img", { src: url, alt: "The page as it will print" });
  try {
    await picture.decode();
    slot.sheet.replaceChildren(picture);
    slot.drawn = url;
  } catch {
    slot.failed = url; // a newer build has replaced the page, or watch has stopped
  }
  loading.delete(slot);
  draw();
}

let lastPlace = null, lastWidth = innerWidth;
addEventListener("scroll", () => {
  if (innerWidth === lastWidth) lastPlace = place();
  draw();
}, { passive: true });
addEventListener("resize", () => {
  if (innerWidth !== lastWidth) returnTo(lastPlace);
  lastWidth = innerWidth;
  draw();
});
