// The timeline and the transport buttons. Click or drag to seek; the wheel zooms.

import { colourOf } from "./colours.js";
import { $, clamp, fill, html, set, write } from "./dom.js";
import { drag } from "./pitch.js";
import { SPEEDS, follow, seek, step, togglePlay } from "./playback.js";
import { state, update, watch } from "./state.js";

const [box, canvas] = [$("timeline"), $("lanes")];
const LANES = ["events", "turnovers", "state", "plan"];
const PAINT_ORDER = ["restart", "turnover", "shot", "card", "fault", "goal"];
const SNAP = 5; // pixels within which a click lands on a mark
let zoomed = null; // [first step, how many]

const span = () => zoomed ?? [state.status.first, Math.max(state.status.length - state.status.first, 50)];
const xOf = (index) => ((index - span()[0]) / span()[1]) * box.clientWidth;
const indexAt = (event) => span()[0] + ((event.clientX - box.getBoundingClientRect().left) / box.clientWidth) * span()[1];
const laneOf = (mark) => (mark.kind === "turnover" ? "turnovers" : "events");

function paintMark(pen, mark, x, lane, palette) {
  const middle = lane / 2;
  pen.fillStyle = palette[mark.kind] ?? palette[mark.side];
  pen.beginPath();
  if (mark.kind === "goal") pen.arc(x, middle, lane * 0.34, 0, 7);
  else if (mark.kind === "shot") pen.arc(x, middle, lane * 0.14, 0, 7);
  else if (mark.kind === "fault") [[0, -0.36], [0.36, 0.32], [-0.36, 0.32]].forEach(([dx, dy]) => pen.lineTo(x + dx * lane, middle + dy * lane));
  else if (mark.kind === "card") pen.rect(x - 2.5, middle - 4, 5, 8);
  else if (mark.kind === "turnover") pen.rect(x - 1, lane + (mark.side > 0 ? 3 : middle), 2, middle - 3);
  else pen.rect(x - 0.75, 4, 1.5, lane - 8);
  pen.fill();
  if (mark.kind === "goal") pen.stroke();
}

function paintRuns(pen, column, top, lane) {
  const runs = state.timeline.switches.filter((run, at, all) => !at || run[column] !== all[at - 1][column]);
  runs.forEach((run, at) => {
    const [left, right] = [xOf(run[0]), xOf(runs[at + 1]?.[0] ?? state.status.length)];
    if (right < 0 || left > box.clientWidth) return;
    pen.fillStyle = colourOf(run[column]);
    pen.fillRect(left, top + 2, right - left, lane - 4);
    pen.fillStyle = "#0c1017";
    const from = Math.max(left, 0) + 4;
    if (right - from > 30 && pen.measureText(run[column]).width < right - from - 4) pen.fillText(run[column], from, top + lane / 2 + 1);
  });
}

function paint() {
  if (!state.status) return;
  const [width, height, pen, style] = [box.clientWidth, box.clientHeight, canvas.getContext("2d"), getComputedStyle(box)];
  const lane = height / LANES.length;
  const colour = (name) => style.getPropertyValue(`--${name}`);
  const palette = { 1: colour("left"), "-1": colour("right"), fault: colour("failure"), card: "#fb923c", restart: "#64748b" };
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, { font: `600 ${lane * 0.55}px Inter`, textBaseline: "middle", strokeStyle: "#fff", lineWidth: 1.5, fillStyle: "#ffffff0b" });
  LANES.forEach((_, at) => pen.fillRect(0, at * lane + 2, width, lane - 4));
  pen.globalAlpha = 0.8;
  paintRuns(pen, 1, 2 * lane, lane);
  paintRuns(pen, 2, 3 * lane, lane);
  pen.globalAlpha = 1;
  for (const kind of PAINT_ORDER) {
    for (const mark of state.timeline.marks) if (mark.kind === kind) paintMark(pen, mark, xOf(mark.index), lane, palette);
  }
  set(box, { "data-marks": state.timeline.marks.length });
  movePlayhead();
}

function movePlayhead() {
  const index = state.frame?.index ?? 0;
  if (zoomed && (index < zoomed[0] || index > zoomed[0] + zoomed[1]) && !box.matches(":hover")) {
    zoomed[0] = Math.max(state.status.first, index - zoomed[1] / 2);
    return paint();
  }
  set($("playhead"), { style: { left: `${(100 * (index + 0.5 - span()[0])) / span()[1]}%` } });
}

function pointedAt(event) {
  const index = indexAt(event);
  const lane = LANES[Math.floor(((event.clientY - box.getBoundingClientRect().top) / box.clientHeight) * LANES.length)];
  const reach = (SNAP * span()[1]) / box.clientWidth;
  const near = state.timeline.marks.filter((mark) => laneOf(mark) === lane && Math.abs(mark.index - index) < reach);
  const rank = (mark) => PAINT_ORDER.indexOf(mark.kind) - Math.abs(mark.index - index) / reach;
  const run = state.timeline.switches.findLast(([start]) => start <= index);
  return near.sort((a, b) => rank(b) - rank(a))[0] ?? { index: Math.floor(index), text: { state: run?.[1], plan: run?.[2] }[lane] };
}

function visit(mark) {
  seek(Math.min(mark.index, state.status.length - 1));
  if (mark.kind === "fault") update({ selected: mark.player, playing: false });
}

// Jump to the next or the previous mark of some kinds; "switch" stands for the selected player's plan switches.
export function jump(way, kinds) {
  const { marks, switches } = state.timeline;
  const ahead = [...marks, ...switches.map(([index]) => ({ index, kind: "switch" }))]
    .filter((mark) => kinds.includes(mark.kind) && way * (mark.index - state.frame.index) > 0);
  update({ playing: false });
  if (ahead.length) visit(ahead.sort((a, b) => way * (a.index - b.index))[0]);
}

box.addEventListener("pointerdown", (event) => {
  visit(pointedAt(event));
  drag(event, (moved) => visit({ index: Math.floor(indexAt(moved)) }));
});
box.addEventListener("pointermove", (event) => {
  const { text } = pointedAt(event);
  $("hint").hidden = !text;
  write(set($("hint"), { style: { left: `${clamp(xOf(indexAt(event)), 0, box.clientWidth - 120)}px` } }), text ?? "");
});
box.addEventListener("pointerleave", () => ($("hint").hidden = true));
box.addEventListener("wheel", (event) => {
  event.preventDefault();
  const [index, [start, count], { first, length }] = [indexAt(event), span(), state.status];
  const wanted = Math.max(30, count * 1.002 ** event.deltaY);
  zoomed = wanted < length - first ? [clamp(index - ((index - start) * wanted) / count, first, length - wanted), wanted] : null;
  paint();
}, { passive: false });

const speeds = [...SPEEDS.map((speed) => -speed).reverse(), ...SPEEDS];
fill($("speed"), speeds.map((speed) => html("option", { value: speed }, `${speed}×`.replace("-", "−"))));
$("speed").onchange = ({ target }) => (update({ speed: Number(target.value), following: false }), target.blur());
$("play").onclick = togglePlay;
$("back").onclick = () => step(-1);
$("forward").onclick = () => step(1);
$("live").onclick = follow;

watch(["playing", "speed", "following", "status"], ({ playing, speed, following, status }) => {
  set($("play"), { "aria-pressed": playing });
  set($("live"), { "aria-pressed": following });
  $("live").hidden = !status.growing && !status.live;
  $("speed").value = speed;
});
watch(["source"], () => (zoomed = null));
watch(["timeline", "status"], paint);
watch(["frame"], movePlayhead);
new ResizeObserver(paint).observe(box);
