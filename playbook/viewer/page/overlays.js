// What the selected player sees, believes, draws and considers. It comes in his own frame and is turned here.

import { $, fill, html, set, svg } from "./dom.js";
import { layers, marker } from "./pitch.js";
import { TEAM_SIZE, numberOf, sideName, sideOf, state, update, watch } from "./state.js";

const LAYER_NAMES = {
  belief: "Beliefs", view: "View cone", drawings: "Drawings", options: "Kick options", targets: "Team targets", plans: "Team plans",
};
const CONE_LENGTH = 45;
const KICK_LINES = 24; // lesser options are only dots

const polar = (length, degrees) => [length * Math.cos((degrees * Math.PI) / 180), length * Math.sin((degrees * Math.PI) / 180)];
const line = (x1, y1, x2, y2, attributes) => svg("line", { x1, y1, x2, y2, ...attributes });
const valueColour = (share) => `oklch(${0.66 + 0.24 * share} 0.19 ${25 + 125 * share})`;

layers.view.before(svg("radialGradient", { id: "fade", cx: 0, cy: 0, r: CONE_LENGTH, gradientUnits: "userSpaceOnUse" },
  svg("stop", { offset: 0, "stop-color": "#fff", "stop-opacity": 0.24 }),
  svg("stop", { offset: 1, "stop-color": "#fff", "stop-opacity": 0 })));

function cone(player) {
  const half = player.view_width / 2;
  const [fx, fy] = polar(player.focus_distance, player.focus_direction);
  const wedge = `M0 0L${polar(CONE_LENGTH, -half)}A${CONE_LENGTH} ${CONE_LENGTH} 0 0 1 ${polar(CONE_LENGTH, half)}Z`;
  return svg("g", { transform: `translate(${player.x} ${player.y}) rotate(${player.body + player.neck})` },
    svg("path", { class: "cone", d: wedge }),
    player.focus_distance > 0 && [
      line(0, 0, fx, fy, { class: "gaze" }),
      marker(fx, fy, { class: "focus" }, svg("path", { d: "M-1 0H-.35M1 0H.35M0 -1V-.35M0 1V.35" }), svg("circle", { r: 0.7 })),
    ]);
}

function ghost(track, truth, side, kind, text) {
  if (!track.known) return null;
  const [x, y] = [side * track.x, side * track.y];
  const gap = truth ? Math.hypot(truth.x - x, truth.y - y) : Infinity;
  const title = `${text ? `Player ${text}` : "Ball"} as believed: ${track.age} cycles old, ±${track.error.toFixed(1)} m`;
  return svg("g", { class: `ghost ${kind}`, opacity: Math.max(0.5, 1 - track.age / 30) },
    truth && line(x, y, truth.x, truth.y),
    marker(x, y, {}, svg("title", {}, title), svg("circle", { r: text ? 1.3 : 0.8 }), text && gap > 2 && svg("text", { y: 0.45 }, text)));
}

function beliefs(belief, frame, side) {
  const ghosts = belief.players.map((track, own) => {
    const index = side > 0 ? own : (own + TEAM_SIZE) % (2 * TEAM_SIZE);
    return ghost(track, frame.players[index], side, sideName(sideOf(index)), String(numberOf(index)));
  });
  const offside = side * belief.offside_line;
  return [line(offside, -34, offside, 34, { class: "offside" }), ghosts, ghost(belief.ball, frame.ball, side, "ball", "")];
}

function target(from, x, y, side) {
  return svg("g", { class: `target ${sideName(side)}` }, from && line(from.x, from.y, x, y),
    marker(x, y, {}, svg("path", { d: "M-.6 -.6L.6 .6M-.6 .6L.6 -.6" })));
}

function drawing({ kind, numbers, colour, text }, me, side) {
  const [x, y, x2, y2] = numbers.map((number) => side * number);
  const style = { color: colour };
  if (kind === "target") return target(me, x, y, side);
  if (kind === "line") return line(x, y, x2, y2, { class: "drawn", style });
  if (kind === "circle") return svg("circle", { class: "drawn", cx: x, cy: y, r: Math.abs(numbers[2]), style });
  return marker(x, y, { class: "noted", style }, kind === "label" ? svg("text", {}, text) : svg("circle", { r: 0.4 }));
}

const ranking = (options) => options.filter(({ value }) => value !== null).sort((a, b) => a.value - b.value);
const wording = ({ kind, value, success }) => `${kind} ${value.toFixed(2)} · ${Math.round(100 * success)}%`;

// Red for the lowest value of the set, green for the highest.
function kicks(options, ball, side) {
  const ranked = ranking(options);
  const [low, high] = [ranked[0]?.value, ranked.at(-1)?.value];
  return ranked.map((option, rank) => {
    const [x, y, best] = [side * option.x, side * option.y, rank === ranked.length - 1];
    const style = { color: valueColour(high > low ? (option.value - low) / (high - low) : 1) };
    return svg("g", { class: `option${best ? " best" : ""}`, style },
      rank >= ranked.length - KICK_LINES && line(ball.x, ball.y, x, y),
      marker(x, y, {}, svg("title", {}, wording(option)), svg("circle", { r: best ? 0.7 : 0.42 })));
  });
}

function bestKick(options, side) {
  const best = ranking(options).at(-1);
  if (!best) return null;
  const style = { color: valueColour(1), "text-anchor": side * best.x > 44 ? "end" : side * best.x < -44 ? "start" : "middle" };
  return marker(side * best.x, side * best.y, { class: "noted" }, svg("text", { y: -2.2, style }, wording(best)));
}

function teamWishes(frame, side, selected) {
  return Object.entries(frame.squad).map(([key, brief]) => {
    const [index, own] = [Number(key), sideOf(Number(key))];
    if (own !== side || index === selected) return null;
    return [brief.target && target(frame.players[index], own * brief.target[0], own * brief.target[1], own), kicks(brief.kicks, frame.ball, own)];
  });
}

watch(["frame", "layers"], ({ frame, selected, layers: on }) => {
  if (!frame) return;
  const [me, detail, side] = [frame.players[selected], frame.detail, sideOf(selected)];
  fill(layers.view, on.view && me && cone(me));
  fill(layers.belief, on.belief && detail?.belief && beliefs(detail.belief, frame, side));
  fill(layers.drawings, on.drawings && detail?.drawings.map((item) => drawing(item, me, side)));
  fill(layers.options, on.options && detail && kicks(detail.options, frame.ball, side));
  fill(layers.labels, on.options && detail && bestKick(detail.options, side));
  fill(layers.targets, on.targets && teamWishes(frame, side, selected));
});

export const toggleLayer = (name) => update({ layers: { ...state.layers, [name]: !state.layers[name] } });

fill($("layers"),
  Object.entries(LAYER_NAMES).map(([name, text]) =>
    html("button", { class: "chip", "data-layer": name, onclick: () => toggleLayer(name) }, text)),
  html("span", { class: "legend" }, "kick value: low", html("i"), "high"));

watch(["layers", "status"], () => {
  for (const chip of $("layers").querySelectorAll(".chip")) set(chip, { "aria-pressed": state.layers[chip.dataset.layer] });
});
