// The list of texts. The page's address holds the filters, so links, Back and reloading all agree.
const PAGE = 10;
const LABELS = ["tone", "emotion", "rating", "group", "period"];
const CHIPS = { topic: "Topic", side: "Only", word: "Word", period: "Time" }; // filters that only links set
const form = byId("filters");
const texts = data.texts.map(unpackText);
let filters, pattern, found;

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("’", "'");

function searchPattern(query) {
  const letter = "[\\p{L}\\p{N}]", words = folded(query).replace(/\*+/g, "*").replace(/^[\s*]+/, "").trimEnd();
  if (!words) return null;
  const body = words.replace(/[$()+.?[\\\]^{|}]/g, "\\$&").replace(/\s+/g, "\\s+").replaceAll("*", `${letter}*`);
  const before = /^[\p{L}\p{N}]/u.test(words) ? `(?<!${letter})` : "";
  const after = /[\p{L}\p{N}]$/u.test(words) ? `(?!${letter})` : "";
  return new RegExp(before + body + after, "gu");
}

function searchHits(item) {
  const pieces = Array.from(item.text, folded);
  // Folding changes lengths, so each unit of the folded text remembers its character.
  const origins = pieces.flatMap((piece, i) => Array(piece.length).fill(i));
  return Array.from(pieces.join("").matchAll(pattern), ({ index, 0: hit }) =>
    [origins[index], origins[index + hit.length - 1] + 1]);
}

const allows = (name, value) => !filters.has(name) || filters.getAll(name).includes(value);
const chosenOpinions = (item) => item.opinions.filter(({ topic, side }) => allows("topic", topic) && allows("side", side));
const chosenWords = (item) => marksOf(item).filter(({ word, emotion }) => allows("word", word) && allows("emotion", emotion));
const isByTopic = () => filters.has("topic") || filters.has("side");

function isChosen(item) {
  return LABELS.every((name) => allows(name, item[name]))
    && (!isByTopic() || chosenOpinions(item).length > 0)
    && (!filters.has("word") || chosenWords(item).length > 0)
    && (!pattern || (item.folded ??= folded(item.text)).search(pattern) >= 0);
}

function hitsIn(item) {
  return [
    ...(pattern ? searchHits(item) : []),
    ...(isByTopic() ? chosenOpinions(item).flatMap(({ target, words }) => [target, words]) : []),
    ...(filters.has("word") ? chosenWords(item).map(({ start, end }) => [start, end]) : []),
  ];
}

function showMore() {
  const shown = byId("results").children.length;
  byId("results").append(...found.slice(shown, shown + PAGE).map((item) => article(item, hitsIn(item))));
  byId("more").hidden = shown + PAGE >= found.length;
}

function chip([name, value]) {
  const onclick = () => go(new URLSearchParams([...filters].filter(([other]) => other !== name)));
  return element("button", { type: "button", title: "Remove this filter", onclick }, `${CHIPS[name]}: ${value} ×`);
}

function showFilters() {
  for (const control of form.querySelectorAll("[name]")) {
    const value = filters.get(control.name) ?? "";
    if (control.type === "checkbox") control.checked = filters.getAll(control.name).includes(control.value);
    else if (control.value !== value) control.value = value;
  }
  byId("chips").replaceChildren(...[...filters].filter(([name]) => Object.hasOwn(CHIPS, name)).map(chip));
  byId("reset").hidden = !filters.size;
}

function update() {
  filters = new URLSearchParams([...new URLSearchParams(location.hash.slice(1))].filter(([, value]) => value));
  pattern = searchPattern(filters.get("search") ?? "");
  found = texts.filter(isChosen);
  if (filters.has("order")) {
    const sign = filters.get("order") === "positive" ? 1 : -1;
    // A text comes first only if marked words show why.
    const lean = (item) => (item.marks.length ? sign * item.orientation : Math.min(sign * item.orientation, 0));
    found.sort((a, b) => lean(b) - lean(a));
  }
  const noun = `${texts.length < data.total ? "sampled " : ""}text${texts.length === 1 ? "" : "s"}`;
  byId("found").textContent = `${grouped(found.length)} of ${grouped(texts.length)} ${noun}`;
  byId("results").replaceChildren();
  showFilters();
  showMore();
}

function go(chosen, how = "pushState") {
  history[how](null, "", `#${String(chosen) || "all="}`);
  update();
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => {
  const linked = [...filters].filter(([name]) => Object.hasOwn(CHIPS, name));
  go(new URLSearchParams([...linked, ...new FormData(form)].filter(([, value]) => value)), "replaceState");
});
document.addEventListener("click", (event) => {
  const address = event.target.closest("a")?.getAttribute("href");
  if (!address || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (address.includes("=")) go(address.slice(1));
  byId(address.includes("=") ? "texts" : address.slice(1)).scrollIntoView();
});
byId("reset").addEventListener("click", () => go(""));
byId("more").addEventListener("click", showMore);
addEventListener("popstate", update);
addEventListener("pageshow", showFilters);
update();
if (filters.size) byId("texts").scrollIntoView();
