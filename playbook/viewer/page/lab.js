// The lab: entering and leaving it, sending changes of the situation, and saving it as a test.

import { ask, coalesced } from "./api.js";
import { $, set, write } from "./dom.js";
import { notify } from "./notices.js";
import { complain, switchTo } from "./playback.js";
import { state, update, watch } from "./state.js";

const layersOf = { match: null, lab: { ...state.layers, view: false, targets: true, plans: true } };
const pending = new Map(); // the latest change of each kind that has not been sent yet

function enter(source, status, index) {
  layersOf[state.source] = source === state.source ? layersOf[source] : state.layers;
  switchTo(source, status, index);
  update({ layers: layersOf[source] ?? state.layers });
}

export async function openLab() {
  if (state.source === "lab") return;
  notify("lab", "Opening the lab.", "info");
  try {
    enter("lab", await ask("open_lab", { index: state.frame?.index ?? 0 }), 0);
  } catch (error) {
    complain(error);
  }
  notify("lab", "");
}

export async function showMatch() {
  if (state.hasMatch && state.source !== "match") enter("match", (await ask("status")).match);
}

export const resumeLab = (status) => enter("lab", status, status.viewed);

const send = coalesced(async () => {
  if (!pending.size) return;
  const changes = [...pending.values()];
  pending.clear();
  try {
    const { status, frame } = await ask("edit", { source: "lab", index: state.frame.index, changes, player: state.selected });
    if (state.source === "lab") switchTo("lab", status, frame.index, frame);
  } catch (error) {
    complain(error);
  }
});

// A change is {thing: "ball" or a player, ...fields}, or {mode, side}.
export function edit(change) {
  update({ playing: false });
  pending.set(`${change.thing} ${Object.keys(change)}`, change);
  send();
}

async function save() {
  try {
    const name = $("test-name").value;
    const { path, source, remark } = await ask("save", { source: "lab", index: state.frame.index, name, player: state.selected });
    write(set($("saved"), { class: "good" }), `Saved. ${remark} Run it with: pytest ${path}`);
    write($("test-source"), source);
    $("test-source").hidden = false;
  } catch (error) {
    write(set($("saved"), { class: "bad" }), error.message);
  }
}

export function askToSave() {
  update({ playing: false });
  write($("saved"), "");
  $("test-source").hidden = true;
  $("saving").showModal();
}

$("show-lab").onclick = openLab;
$("show-match").onclick = showMatch;
$("save-test").onclick = save;
$("test-name").onkeydown = ({ key }) => key === "Enter" && save();
$("close-saving").onclick = () => $("saving").close();

watch(["status"], ({ status, source, hasMatch }) => {
  $("show-match").hidden = !hasMatch;
  set($("show-match"), { "aria-pressed": source === "match" });
  set($("show-lab"), { "aria-pressed": source === "lab" });
  notify("reload", status.error);
  notify("busy", status.busy && "The team's code is still running. If it is at a breakpoint, the debugger is in the terminal.", "info");
});
