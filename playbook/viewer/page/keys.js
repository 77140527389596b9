// The keyboard, and the list of keys that `?` shows.

import { $, fill, html } from "./dom.js";
import { openLab, showMatch } from "./lab.js";
import { toggleLayer } from "./overlays.js";
import { changeSpeed, follow, seek, step, togglePlay } from "./playback.js";
import { select } from "./squad.js";
import { sideOf, state, update } from "./state.js";
import { jump } from "./timeline.js";

const way = (event) => (event.shiftKey ? -1 : 1);
const stride = (event) => (event.shiftKey ? 10 : 1);
const each = (keys, act) => Object.fromEntries([...keys].map((key, at) => [key, () => act(at)]));

function selectNearestToBall() {
  const { players, ball } = state.frame;
  const gap = (index) => (players[index] ? Math.hypot(players[index].x - ball.x, players[index].y - ball.y) : Infinity);
  const mates = [...players.keys()].filter((index) => sideOf(index) === sideOf(state.selected));
  update({ selected: mates.sort((a, b) => gap(a) - gap(b))[0] });
}

const BINDINGS = [
  ["Space", "Play or pause", { " ": togglePlay }],
  ["← →", "One step; ten with Shift", { arrowleft: (event) => step(-stride(event)), arrowright: (event) => step(stride(event)) }],
  ["PgUp PgDn", "A hundred steps", { pageup: () => step(-100), pagedown: () => step(100) }],
  ["Home End", "The first or the last step", { home: () => seek(0), end: () => seek(state.status.length - 1) }],
  ["+ −", "Faster or slower", { "+": () => changeSpeed(1), "=": () => changeSpeed(1), "-": () => changeSpeed(-1) }],
  ["R", "Reverse the direction of play", { r: () => update({ speed: -state.speed, playing: true, following: false }) }],
  ["L", "Follow a live match", { l: follow }],
  ["G", "Go to a cycle", { g: () => $("cycle").focus() }],
  ["N", "Next goal, shot, restart or turnover; previous with Shift", { n: (event) => jump(way(event), ["goal", "shot", "restart", "turnover"]) }],
  ["P", "His next plan switch; previous with Shift", { p: (event) => jump(way(event), ["switch"]) }],
  ["F", "Next fault; previous with Shift", { f: (event) => jump(way(event), ["fault"]) }],
  ["↑ ↓", "Select another player", { arrowup: () => select(state.selected - 1), arrowdown: () => select(state.selected + 1) }],
  ["1 … 0", "Select player 1 to 10", each("1234567890", select)],
  ["C", "Select the player closest to the ball", { c: selectNearestToBall }],
  ["O", "The other team", { o: () => select(state.selected, -sideOf(state.selected)) }],
  ["B V D K T A", "Beliefs, view cone, drawings, kicks, targets, all plans", each("bvdkta", (at) => toggleLayer(Object.keys(state.layers)[at]))],
  ["E M", "Open this cycle in the lab; back to the match", { e: openLab, m: showMatch }],
  ["?", "This list", { "?": () => $("help").showModal() }],
];
const actions = new Map(BINDINGS.flatMap(([, , keys]) => Object.entries(keys)));

fill($("keys"), BINDINGS.map(([keys, text]) => [html("dt", {}, keys.split(" ").map((key) => html("kbd", {}, key))), html("dd", {}, text)]));
$("show-help").onclick = actions.get("?");
$("help").onclick = () => $("help").close();

addEventListener("keydown", (event) => {
  const act = actions.get(event.key.toLowerCase());
  if (!act || !state.frame || event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select, dialog")) return;
  event.preventDefault();
  act(event);
});
