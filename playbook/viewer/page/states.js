// The team's state machine. Any state may follow any other, so the arrows are transitions that this player made:
// the one that brought him into the current state, and fainter, those by which he has ever left it.

import { colourOf } from "./colours.js";
import { $, fill, html, svg } from "./dom.js";
import { sideOf, state, watch } from "./state.js";

const box = $("states");
let drawn = "";

function transitions({ timeline, frame }) {
  const [made, current] = [new Map(), frame?.detail?.state];
  let [before, source] = ["", ""];
  for (const [index, name] of timeline.switches) {
    if (before && name !== before) made.set(`${before} ${name}`, [before, name]);
    if (index <= frame?.index && name !== before) source = name === current ? before : name;
    before = name;
  }
  return { made: [...made.values()], latest: [source, current] };
}

// Open play goes in the middle row, since nearly every transition leads to it or from it.
function rowsOf(states) {
  const open = states.filter(({ modes }) => modes.includes("play_on"));
  const rest = states.filter((each) => !open.includes(each));
  const letters = (some) => some.reduce((sum, { name }) => sum + name.length + 4, 0);
  const half = rest.filter((_, at) => letters(rest.slice(0, at)) < letters(rest.slice(at + 1))).length;
  return [rest.slice(0, half), open, rest.slice(half)].filter((row) => row.length);
}

function arrow(from, to, kind) {
  const centre = (pill) => [pill.offsetLeft + pill.offsetWidth / 2, pill.offsetTop + pill.offsetHeight / 2];
  const [[x1, y1], [x2, y2]] = [centre(from), centre(to)];
  const level = Math.abs(y2 - y1) < 4;
  const [way, edge] = [Math.sign(level ? x1 - x2 : y2 - y1), from.offsetHeight / 2 + 1];
  const [start, end] = [y1 + way * edge, y2 + (level ? way : -way) * edge];
  const [a, b] = [x1 + Math.sign(x2 - x1) * 10 + 4 * way, x2 - Math.sign(x2 - x1) * 10 + 4 * way];
  const d = `M${a} ${start}C${a} ${start + 15 * way} ${b} ${end + (level ? 15 : -15) * way} ${b} ${end}`;
  return svg("g", { class: kind }, svg("path", { d }), svg("path", { class: "head", d: `M${b} ${end}l-3.5 ${(level ? 6 : -6) * way}h7z` }));
}

function draw() {
  const states = state.status?.states[sideOf(state.selected)] ?? [];
  const { made, latest } = transitions(state);
  if (drawn === (drawn = JSON.stringify([states, made, latest, box.clientWidth]))) return;
  const pills = new Map(states.map(({ name, modes, plans }) => [name, html("span", {
    class: `pill${name === latest[1] ? " current" : ""}`,
    style: { "--plan": colourOf(name) },
    title: `${name}\nModes: ${modes.join(", ")}\nPlans: ${plans.join(", ")}`,
  }, name)]));
  fill(box, rowsOf(states).map((row) => html("div", { class: "row" }, row.map(({ name }) => pills.get(name)))));
  for (const row of box.children) {
    const needed = [...row.children].reduce((sum, pill) => sum + pill.offsetWidth + 4, 0);
    row.style.fontSize = `${Math.min(1, box.clientWidth / needed)}em`;
  }
  const arrows = [...made.filter(([from]) => from === latest[1]).map((pair) => [...pair, "made"]), [...latest, "latest"]]
    .filter(([from, to]) => from !== to && pills.has(from) && pills.has(to))
    .map(([from, to, kind]) => arrow(pills.get(from), pills.get(to), kind));
  box.prepend(svg("svg", {}, arrows));
}

watch(["frame", "timeline", "status"], draw);
new ResizeObserver(draw).observe(box);
document.fonts.addEventListener("loadingdone", () => ((drawn = ""), draw()));
