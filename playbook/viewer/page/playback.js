// The playhead. It moves over steps that the server already has, so nothing here can hold up a match.

import { Gone, ask, coalesced, sleep } from "./api.js";
import { clamp } from "./dom.js";
import { flash, notify } from "./notices.js";
import { state, update, watch } from "./state.js";

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
const STEP_MS = 100;
const LIVE_MARGIN = 6; // steps kept in hand, since they arrive in bursts
const LAB_LOOK_AHEAD = 4; // asking for a step that the lab has not played yet plays it

const cursors = { match: 0, lab: 0 };
let lastTick = 0;

function lastIndex() {
  return state.status.length - 1 + (state.source === "lab" ? LAB_LOOK_AHEAD : 0);
}

export function complain(error) {
  if (!(error instanceof Gone)) flash(error.message);
}

export const refresh = coalesced(async () => {
  const { source, selected, status } = state;
  if (!status?.length) return;
  try {
    const frame = await ask("frame", { source, index: Math.floor(cursors[source]), player: selected });
    if (source !== state.source || selected !== state.selected) return;
    if (frame.index >= state.status.length) update({ status: { ...state.status, length: frame.index + 1 } });
    update({ frame });
  } catch (error) {
    update({ playing: false });
    complain(error);
  }
});

function moveTo(cursor) {
  const before = Math.floor(cursors[state.source]);
  cursors[state.source] = clamp(cursor, state.status.first, Math.max(lastIndex(), 0));
  if (Math.floor(cursors[state.source]) !== before || !state.frame) refresh();
}

export function seek(index) {
  update({ following: false });
  moveTo(Math.round(index));
}

export function step(count) {
  update({ playing: false });
  seek(Math.floor(cursors[state.source]) + count);
}

export async function goToCycle(cycle) {
  update({ playing: false });
  seek(await ask("find", { source: state.source, cycle }));
}

export function togglePlay() {
  const atEnd = state.source === "match" && !state.status.growing && cursors.match >= lastIndex();
  if (!state.playing && atEnd && state.speed > 0) seek(0);
  update({ playing: !state.playing, following: false });
}

export function changeSpeed(by) {
  const at = clamp(SPEEDS.indexOf(Math.abs(state.speed)) + by, 0, SPEEDS.length - 1);
  update({ speed: Math.sign(state.speed) * SPEEDS[at], following: false });
}

export function follow() {
  if (state.source !== "match") return;
  update({ playing: true, following: true, speed: 1 });
  moveTo(lastIndex() - LIVE_MARGIN);
}

export function switchTo(source, status, index = cursors[source], frame = null) {
  const timeline = source === state.source ? state.timeline : { marks: [], switches: [] };
  cursors[source] = index;
  update({ source, status, timeline, playing: false, following: false, frame: frame ?? state.frame });
  if (!frame) refresh();
}

function tick() {
  const now = performance.now();
  const steps = (Math.min(now - lastTick, 1000) / STEP_MS) * state.speed;
  lastTick = now;
  if (!state.playing || !state.status?.length) return;
  const cursor = cursors[state.source] + steps;
  const behind = lastIndex() - cursor;
  moveTo(state.following && behind > 3 * LIVE_MARGIN ? lastIndex() - LIVE_MARGIN : cursor);
  const ended = state.source === "match" && behind < 0 && !state.status.growing && !state.status.live;
  if (ended || cursor < state.status.first) update({ playing: false, following: false });
}

const refreshTimeline = coalesced(async () => {
  const { source, selected } = state;
  const began = performance.now();
  const timeline = await ask("timeline", { source, player: selected }).catch(complain);
  if (timeline && source === state.source && selected === state.selected) update({ timeline });
  if (state.status.growing || state.source === "lab") await sleep(Math.max(500, 10 * (performance.now() - began)));
});

export async function pollStatus() {
  for (;;) {
    try {
      const { source } = state;
      const status = (await ask("status"))[source];
      notify("connection", "");
      if (source === state.source && JSON.stringify(status) !== JSON.stringify(state.status)) {
        const stale = status.revision !== state.status.revision || !state.frame;
        update({ status });
        if (stale) refresh();
      }
    } catch (error) {
      notify("connection", error.message);
    }
    await sleep(state.status.growing || state.status.live || state.source === "lab" ? 150 : 1000);
  }
}

watch(["selected"], refresh);
watch(["status", "selected"], () => state.status && refreshTimeline());
setInterval(tick, 20);
