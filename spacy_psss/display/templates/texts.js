"use strict";
// A text with its marked words. Texts enter the page only as text nodes, never as HTML.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const LONGEST_SHOWN = 2000, EXCERPT = 900, LEAD_IN = 250;
const string = (number) => data.strings[number];
const grouped = (number) => number.toLocaleString("en");
const signed = (value) => (value > 0 ? "+" : value < 0 ? "−" : "") + Math.abs(value).toFixed(2);
const looks = data.looks.map(([word, sense, emotion, dots, isNegated, note, gloss]) =>
  ({ word, sense, emotion, dots, isNegated, note, gloss: string(gloss) }));

function unpackText([text, row, value, orientation, labels, opinions, marks]) {
  const [tone, emotion, rating, group, period, day, source] = labels.map(string);
  return {
    text, row, value, orientation, tone, emotion, rating, group, period, day, source,
    opinions: opinions.map(([topic, side, ...places]) =>
      ({ topic: string(topic), side: string(side), target: places.slice(0, 2), words: places.slice(2) })),
    marks,
  };
}

const marksOf = (item) => item.marks.map(([start, end, look, orientation, ...bars]) =>
  ({ start, end, ...looks[look], orientation, bars }));

function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}
const span = (name, ...children) => element("span", { class: name }, ...children);

function card(mark, id) {
  const bars = [];
  for (let i = 0; i < mark.bars.length; i += 2) {
    const emotion = string(mark.bars[i]), value = mark.bars[i + 1] / 100;
    bars.push(span("", emotion), element("i", { style: `--h:${data.hues[emotion]};--v:${value}` }), span("", value.toFixed(2)));
  }
  return element("span", { class: "psss-card", id, popover: "" },
    element("b", {}, mark.word.slice(0, 40)),
    span("", mark.gloss),
    mark.note && span("psss-note", mark.note),
    span("psss-bars", bars),
    span("psss-sense", `Orientation ${signed(mark.orientation)}, on a scale of −1 to +1.`,
      mark.sense && ` WordNet sense ${mark.sense}`));
}

let cardCount = 0;

function markedWord(mark, content) {
  const id = `card-${++cardCount}`;
  const colour = Object.hasOwn(data.hues, mark.emotion) ? `--h:${data.hues[mark.emotion]}` : "--c:0";
  const button = element("button", {
    type: "button",
    class: mark.isNegated ? "psss-mark psss-negated" : "psss-mark",
    style: `${colour};--dots:${mark.dots}`,
    "data-label": `${mark.emotion} ${"•".repeat(mark.dots)}`,
    popovertarget: id, popovertargetaction: "show", interestfor: id,
  }, content);
  return span("psss-word", button, card(mark, id));
}

// Places count code points, as Python does, so `characters` is the text as an array of them.
function markedText(item, characters, hits, from, to) {
  const HIT = 1, TARGET = 2, kinds = new Uint8Array(characters.length);
  const flag = (kind, [start, end]) => { for (let i = start; i < end; i++) kinds[i] |= kind; };
  for (const hit of hits) flag(HIT, hit);
  for (const opinion of item.opinions) flag(TARGET, opinion.target);

  function runs(start, end) {
    const nodes = [];
    for (let stop = start; start < end; start = stop) {
      while (stop < end && kinds[stop] === kinds[start]) stop++;
      const text = characters.slice(start, stop).join("");
      const node = kinds[start] & HIT ? element("mark", {}, text) : text;
      nodes.push(kinds[start] & TARGET ? span("psss-target", node) : node);
    }
    return nodes;
  }

  const nodes = [from > 0 && "… "];
  for (const mark of marksOf(item).filter(({ start, end }) => start >= from && end <= to)) {
    nodes.push(...runs(from, mark.start), markedWord(mark, runs(mark.start, mark.end)));
    from = mark.end;
  }
  return element("div", { class: "psss-text" }, nodes, runs(from, to), to < characters.length && " …");
}

function heading(item) {
  const details = [
    item.value !== null && `${byId("filters").dataset.rating}: ${item.value}`,
    item.group,
    item.day,
    `${data.hasManySources ? `${item.source}, ` : ""}row ${item.row}`,
  ];
  const feeling = [item.tone, item.emotion].filter(Boolean).join(", ");
  return element("header", {}, element("b", {}, feeling), details.map((text) => text && span("", text)));
}

function opinionLinks(opinions, characters) {
  return element("div", { class: "psss-opinions" }, opinions.map(({ topic, side, words }) =>
    element("a", { class: `psss-opinion psss-${side}`, href: `#${new URLSearchParams({ topic, side })}` },
      side === "praise" ? "+ " : "− ", element("b", {}, topic), `: ${characters.slice(...words).join("")}`)));
}

// `hits` are the places to highlight. A very long text shows the part around the first.
function article(item, hits = [], isWhole = false) {
  const characters = Array.from(item.text), isCut = !isWhole && characters.length > LONGEST_SHOWN;
  const spaceNear = (i) => Math.max(characters.lastIndexOf(" ", i), i - 40, 0);
  const from = isCut ? spaceNear(Math.max((hits[0]?.[0] ?? 0) - LEAD_IN, 0)) : 0;
  const to = isCut && from + EXCERPT < characters.length ? spaceNear(from + EXCERPT) : characters.length;
  const onclick = () => node.replaceWith(article(item, hits, true));
  const node = element("article", {},
    heading(item),
    markedText(item, characters, hits, from, to),
    opinionLinks(item.opinions.filter(({ words }) => words[0] >= from && words[1] <= to), characters),
    isCut && element("button", { type: "button", onclick }, "This is an excerpt. Show the whole text"));
  return node;
}

// Escape closes a popover by itself, but not a card that only the style sheet shows.
addEventListener("keydown", ({ key }) => document.body.classList.toggle("escaped", key === "Escape"));
addEventListener("pointermove", () => document.body.classList.remove("escaped"));

for (const [tone, items] of Object.entries(data.extremes)) {
  const articles = items.map((item) => article(unpackText(item)));
  byId(`most-${tone}`).append(...articles, articles.length ? "" : span("soft", "There is none."));
}
