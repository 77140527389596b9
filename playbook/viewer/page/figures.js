// The ball and the 22 players.

import { set, svg, write } from "./dom.js";
import { at, layers, marker, pitch } from "./pitch.js";
import { TEAM_SIZE, numberOf, sideName, sideOf, state, update, watch } from "./state.js";

export const BALL = "ball";

function makePlayer(index) {
  const nose = svg("path", { class: "nose", d: "M0.95 -0.85L2.05 0L0.95 0.85Z" });
  const caption = svg("text", { class: "caption", y: 3 });
  const element = marker(0, 0, { id: `player-${index}`, "data-thing": index, onpointerdown: () => update({ selected: index }) },
    svg("circle", { class: "halo", r: 2.15 }), nose, svg("circle", { class: "shirt", r: 1.3 }),
    svg("text", { class: "number", y: 0.52 }, String(numberOf(index))), caption);
  return { element, nose, caption };
}

const players = Array.from({ length: 2 * TEAM_SIZE }, (_, index) => makePlayer(index));
const ball = marker(0, 0, { id: "ball", class: "figure", "data-thing": BALL },
  svg("circle", { class: "grip", r: 0.8 }), svg("circle", { class: "leather", r: 0.62 }));
layers.figures.append(...players.map(({ element }) => element), ball);

let held = null; // what the user is dragging follows the pointer, not the frames

export function hold(thing, x, y) {
  held = thing;
  if (thing !== null) set(thing === BALL ? ball : players[thing].element, { style: at(x, y) });
}

watch(["frame", "selected", "layers", "source"], ({ frame, selected }) => {
  if (!frame) return;
  if (held !== BALL) set(ball, { style: at(frame.ball.x, frame.ball.y) });
  players.forEach(({ element, nose, caption }, index) => {
    const [player, brief] = [frame.players[index], frame.squad[index]];
    const marks = player ? [...player.marks, index === selected && "selected", brief?.faulty && "faulty"] : ["absent"];
    set(element, { class: ["figure", sideName(sideOf(index)), ...marks].filter(Boolean).join(" ") });
    if (!player) return;
    if (held !== index) set(element, { style: at(player.x, player.y) });
    set(nose, { transform: `rotate(${player.body})` });
    const captioned = index === selected || (state.layers.plans && sideOf(index) === sideOf(selected));
    write(caption, captioned && brief ? brief.plan : "");
  });
});

watch(["playing", "speed"], ({ playing, speed }) => {
  const smooth = playing && Math.abs(speed) <= 2;
  set(pitch, { style: { "--glide": smooth ? `${Math.min(100 / Math.abs(speed), 150)}ms` : "0s" } });
});
