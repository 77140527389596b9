// The lab's tools: dragging on the pitch, velocity arrows, and the bar above the pitch.

import { $, clamp, fill, html, set, svg, write } from "./dom.js";
import { BALL, hold } from "./figures.js";
import { askToSave, edit } from "./lab.js";
import { drag, layers, marker, pitch, pointOf } from "./pitch.js";
import { numberOf, sideOf, state, teamName, watch } from "./state.js";

const ARROW = 6; // metres of arrow for a metre a cycle
const TOOLS = { move: "Drag to move", velocity: "Drag to set a velocity (or hold Shift)", turn: "Drag to turn a player (or hold Alt, or the right button)" };
const FIELDS = { x: 0.5, y: 0.5, vx: 0.1, vy: 0.1, body: 5 }; // with the step of each

let tool = "move";
let ballChosen = true; // the fields show the ball, not the selected player

const round = (value) => Math.round(100 * value) / 100;
const chosen = () => (ballChosen ? BALL : state.selected);
const find = (thing) => (thing === BALL ? state.frame.ball : state.frame.players[thing]);

function change(how, thing, { x, y }) {
  const [dx, dy] = [x - find(thing).x, y - find(thing).y];
  if (how === "velocity") return { vx: round(dx / ARROW), vy: round(dy / ARROW) };
  if (how === "turn" && thing !== BALL) return { body: Math.round((Math.atan2(dy, dx) * 180) / Math.PI) };
  const place = { x: round(clamp(x, -56, 56)), y: round(clamp(y, -36, 36)) };
  hold(thing, place.x, place.y);
  return place;
}

pitch.addEventListener("pointerdown", (event) => {
  const target = event.target.closest("[data-thing]");
  if (state.source !== "lab" || !target) return;
  const thing = target.dataset.thing === BALL ? BALL : Number(target.dataset.thing);
  const how = event.shiftKey || target.matches(".handle") ? "velocity" : event.altKey || event.button === 2 ? "turn" : tool;
  ballChosen = thing === BALL;
  showFields();
  drag(event, (moved) => {
    if (Math.hypot(moved.clientX - event.clientX, moved.clientY - event.clientY) > 2) edit({ thing, ...change(how, thing, pointOf(moved)) });
  }, () => hold(null));
});
pitch.addEventListener("contextmenu", (event) => state.source === "lab" && event.preventDefault());

function velocityArrow(moving, thing) {
  if (!moving || Math.hypot(moving.vx, moving.vy) < 0.05) return null;
  const [x, y] = [moving.x + ARROW * moving.vx, moving.y + ARROW * moving.vy];
  const head = svg("path", { d: "M-.6 -.55L.6 0L-.6 .55Z", transform: `rotate(${(Math.atan2(moving.vy, moving.vx) * 180) / Math.PI})` });
  return [svg("line", { x1: moving.x, y1: moving.y, x2: x, y2: y }), marker(x, y, { class: "handle", "data-thing": thing }, head)];
}

const toolButtons = Object.entries(TOOLS).map(([name, title]) =>
  html("button", { id: `tool-${name}`, title, onclick: () => ((tool = name), showFields()) }, name[0].toUpperCase() + name.slice(1)));
const inputs = Object.entries(FIELDS).map(([name, step]) => html("input", {
  id: `field-${name}`, name, type: "number", step,
  onchange: ({ target }) => Number.isFinite(target.valueAsNumber) && edit({ thing: chosen(), [name]: target.valueAsNumber }),
}));
const subject = html("b", { class: "subject" });
const presence = html("button", { id: "presence", onclick: () => edit({ thing: state.selected, present: !find(state.selected) }) });
const modes = html("select", { id: "set-mode", title: "Play mode", onchange: () => (edit({ mode: modes.value }), modes.blur()) });

fill($("lab-bar"), html("div", { class: "segments" }, toolButtons), modes, subject, inputs.map((input) => html("label", {}, input.name, input)),
  presence, html("button", { id: "open-saving", class: "main", onclick: askToSave }, "Save as test"));

function showFields() {
  const { frame, source, selected } = state;
  if (source !== "lab" || !frame) return;
  toolButtons.forEach((button) => set(button, { "aria-pressed": button.id === `tool-${tool}` }));
  write(subject, ballChosen ? "Ball" : `No. ${numberOf(selected)}`);
  set(subject, { title: ballChosen ? "" : teamName(sideOf(selected)) });
  write(presence, find(selected) ? "Remove" : "Bring on");
  presence.hidden = ballChosen;
  for (const input of inputs) {
    const value = find(chosen())?.[input.name];
    input.parentElement.hidden = value === undefined;
    if (input !== document.activeElement) input.value = value === undefined ? "" : round(value);
  }
  if (!modes.length) fill(modes, state.status.modes.map((name) => html("option", { value: name }, name.replaceAll("_", " "))));
  modes.value = frame.mode + { 1: "_l", 0: "", "-1": "_r" }[frame.side];
}

watch(["selected"], () => (ballChosen = !state.frame));
watch(["frame", "source"], ({ frame, source, playing }) => {
  showFields();
  fill(layers.handles, source === "lab" && frame && !playing && [velocityArrow(frame.ball, BALL), frame.players.map(velocityArrow)]);
});
