"use strict";
// Reviews enter the page only as text nodes, never as HTML.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const PAGE = 10, EXAMPLES = 5, EXCERPT = 420, SENTENCE_REACH = 160, MARK_SIZE = 4;
const STRIDE = 104729; // a prime above the sample's size: examples come from all over a sorted file

const asText = ([text, source, row, rating, orientation, emotion, marks]) =>
  ({ text, source, row, rating, orientation, emotion, marks });
const texts = data.texts.map(asText);
const meanings = data.meanings.map(([word, sense, gloss, emotion, bars]) => ({ word, sense, gloss, emotion, bars }));
const looks = data.looks.map(([label, style, isTurned, context]) => ({ label, style, isTurned, context }));

function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}
const span = (name, ...children) => element("span", { class: name }, ...children);
const tint = (emotion, strength) => `--h:${data.hues[emotion]};--v:${strength}`;
const grouped = (number) => number.toLocaleString("en");
const signed = (value) => (value > 0 ? "+" : value < 0 ? "−" : "") + Math.abs(value).toFixed(2);

function* marksOf({ marks }) {
  for (let i = 0; i < marks.length; i += MARK_SIZE) {
    const [start, length, meaning, look] = marks.slice(i, i + MARK_SIZE);
    yield { start, end: start + length, meaning: meanings[meaning], look: looks[look] };
  }
}

function card({ meaning, look }) {
  const bars = meaning.bars.map(([emotion, value]) =>
    span("psss-bar", span("", data.names[emotion]), element("i", { style: tint(emotion, value) }),
      span("", value.toFixed(2))));
  return element("span", { class: "psss-card", role: "tooltip" },
    span("psss-head", element("b", {}, meaning.sense || meaning.word)),
    span("psss-gloss", meaning.gloss),
    look.context ? span("psss-context", look.context) : "",
    span(data.longNames ? "psss-bars psss-long" : "psss-bars", ...bars));
}

function markedWord(mark, text) {
  const { label, style, isTurned } = mark.look;
  const addCard = () => word.children.length === 1 && word.append(card(mark));
  const word = element("span", { class: "psss-word", tabindex: 0, onmouseenter: addCard, onfocus: addCard },
    element("mark", { class: isTurned ? "psss-mark psss-turned" : "psss-mark", style, "data-label": label }, text));
  return word;
}

// Offsets count code points, as Python does, so the text is cut as an array of them.
function markedText(item, from, to, isShown = () => true) {
  const characters = Array.from(item.text), node = element("div", { class: "psss-text" });
  const cut = (start, end) => characters.slice(start, end).join("");
  let position = from;
  for (const mark of marksOf(item)) {
    if (mark.start < position || mark.end > to || !isShown(mark)) continue;
    node.append(cut(position, mark.start), markedWord(mark, cut(mark.start, mark.end)));
    position = mark.end;
  }
  node.append(cut(position, to));
  return node;
}

function heading(item) {
  const where = data.sources.length > 1 ? `${data.sources[item.source]}, row` : "row";
  return element("header", {},
    item.rating === null ? "" : element("b", {}, `★ ${item.rating}`),
    span("", `orientation ${signed(item.orientation)}`),
    item.emotion < 0 ? "" : span("", data.names[item.emotion]),
    span("", `${where} ${item.row}`));
}

function article(item) {
  const characters = Array.from(item.text);
  const isLong = characters.length > 1.25 * EXCERPT;
  const end = isLong ? Math.max(characters.lastIndexOf(" ", EXCERPT), EXCERPT - 40) : Infinity;
  const body = markedText(item, 0, end);
  const onclick = () => body.replaceWith(markedText(item, 0, Infinity));
  if (isLong) body.append("… ", element("button", { class: "link", onclick }, "Read all"));
  return element("article", {}, heading(item), body);
}

function sentenceAround(item, { start, end }) {
  const characters = Array.from(item.text);
  const endsAt = (i) => characters[i] === "\n" || (characters[i] === " " && ".!?".includes(characters[i - 1]));
  const isFar = (i, from) => Math.abs(i - from) > SENTENCE_REACH * (characters[i] === " " ? 1 : 1.5);
  let from = start, to = end;
  while (from > 0 && !endsAt(from - 1) && !isFar(from - 1, start)) from--;
  while (to < characters.length && !endsAt(to) && !isFar(to, end)) to++;
  const body = markedText(item, from, to, (mark) => mark.start === start);
  if (from > 0 && !endsAt(from - 1)) body.prepend("… ");
  if (to < characters.length && !endsAt(to)) body.append(" …");
  return element("article", {}, heading(item), body);
}

function showExamples(emotion, word) {
  const isUse = ({ meaning, look }) => meaning.word === word && meaning.emotion === emotion && !look.isTurned;
  const examples = [];
  for (let i = 0; i < texts.length; i++) {
    const item = texts[(i * STRIDE) % texts.length];
    const mark = [...marksOf(item)].find(isUse);
    if (mark && examples.push(sentenceAround(item, mark)) === EXAMPLES) break;
  }
  const onclick = () => {
    for (const filter of filters) filter.value = filter.id === "order" ? "0" : "";
    byId("search").value = word;
    search();
    byId("browse").scrollIntoView();
  };
  byId("examples").replaceChildren(element("h3", {}, `“${word}” in use`), ...examples,
    examples.length ? element("button", { class: "action", onclick }, `Search for “${word}”`)
      : element("p", { class: "soft" }, "The sample of texts has no example."));
}

// Buttons of which one is pressed at a time, the first to begin with.
function choices(container, options) {
  const buttons = options.map(({ style, children, choose }) => {
    const onclick = () => {
      for (const other of buttons) other.setAttribute("aria-pressed", other === button);
      choose();
    };
    const button = element("button", { style, onclick }, ...children);
    return button;
  });
  container.replaceChildren(...buttons);
  buttons[0]?.click();
}

function showDrivers(emotion) {
  const drivers = data.drivers[emotion];
  byId("examples").replaceChildren();
  choices(byId("drivers"), drivers.map(([word, uses, weight]) => ({
    style: tint(emotion, weight / drivers[0][2]),
    children: [span("", word), span("meter", element("i", {})), span("soft", grouped(uses))],
    choose: () => showExamples(emotion, word),
  })));
  if (!drivers.length) byId("drivers").append(span("soft", "No word has this as its leading emotion."));
}

const filters = [...document.querySelectorAll(".filters :is(input, select)")];
const folded = (text) => text.toLowerCase().replaceAll("’", "'");
let found = [];

function search() {
  const query = folded(byId("search").value.trim());
  const [emotion, rating, tone, order] = ["emotion", "rating", "tone", "order"].map((id) => byId(id)?.value);
  const [low, high] = (rating || "").split(" ").map(Number);
  const toneOf = ({ orientation }) => Math.sign(orientation) * (Math.abs(orientation) > data.toneMargin);
  found = texts.filter((item) =>
    (!emotion || item.emotion === Number(emotion))
    && (!rating || (item.rating !== null && low <= item.rating && item.rating <= high))
    && (!tone || toneOf(item) === Number(tone))
    && (!query || (item.folded ??= folded(item.text)).includes(query)));
  found.sort((a, b) => order * (a.orientation - b.orientation));
  byId("found").textContent = `${grouped(found.length)} of ${grouped(texts.length)} texts`;
  byId("results").replaceChildren();
  showMore();
}

function showMore() {
  const shown = byId("results").children.length;
  byId("results").append(...found.slice(shown, shown + PAGE).map(article));
  byId("more").hidden = shown + PAGE >= found.length;
}

choices(byId("emotions"), data.order.map((emotion) => ({
  style: tint(emotion, 1), children: [data.names[emotion]], choose: () => showDrivers(emotion),
})));
for (const [id, items] of [["most-positive", data.mostPositive], ["most-negative", data.mostNegative]]) {
  byId(id).append(...items.map(asText).map(article), items.length ? "" : span("soft", "There is none."));
}
for (const filter of filters) filter.addEventListener("input", search);
byId("more").addEventListener("click", showMore);
search();
