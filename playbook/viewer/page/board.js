// The lab's tactics board: a formation's samples to edit, or a set play to look at. The team attacks to the right.

import { ask, coalesced } from "./api.js";
import { $, clamp, fill, html, set, svg, write } from "./dom.js";
import { BOUNDS, ground } from "./ground.js";
import { at, drag } from "./pitch.js";
import { update } from "./state.js";

const SNAP = 1.2; // metres within which the ball drops onto a sample

let shown = null; // the server's last answer
let ball = [0, 0];
const queue = [];

const button = (id, text, onclick) => html("button", { id: `board-${id}`, onclick }, text);
const files = html("select", { id: "board-file", title: "The team's formations and set plays", onchange: () => send({ do: "show" }) });
const mirrored = html("input", { id: "board-mirrored", type: "checkbox", checked: "" });
const name = html("input", { id: "board-name", autocomplete: "off", spellcheck: "false", "aria-label": "Save as" });
const remove = button("remove", "Delete sample", () => send({ do: "remove" }));
const undo = button("undo", "Undo", () => send({ do: "undo" }));
const save = set(button("save", "Save", () => send({ do: "save", save_as: name.value })), { class: "main" });
const editing = html("div", { class: "bar", id: "board-editing" }, html("label", {}, mirrored, " both wings"), remove, undo, name, save);
const note = html("p", { id: "board-note", role: "status" });
const marks = svg("g");
const field = svg("svg", { id: "board-pitch", viewBox: `${BOUNDS.x} ${BOUNDS.y} ${BOUNDS.width} ${BOUNDS.height}` }, ground(), marks);
const dialog = html("dialog", { id: "board", class: "left" },
  html("div", { class: "bar" }, files, editing, button("close", "Close", () => dialog.close())), field, note);

document.head.append(html("link", { rel: "stylesheet", href: "page/board.css" }));
document.body.append(dialog);
$("show-lab").parentElement.after(html("button", { id: "show-board", title: "Formations and set plays", onclick: open }, "Tactics"));

const tell = (text, kind = "quiet") => write(set(note, { class: kind }), text);
const line = (kind, [x1, y1], [x2, y2]) => svg("line", { class: kind, x1, y1, x2, y2 });

function arrow(kind, from, to, text) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  return Math.hypot(dx, dy) > 0.1 && svg("g", { class: kind }, line("", from, to),
    svg("path", { d: "M-1.3 -.6L0 0L-1.3 .6Z", transform: `translate(${to}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})` }),
    text && svg("text", { class: "caption", x: from[0] + dx / 2, y: from[1] + dy / 2 - 0.6 }, text));
}

const shirt = (number, place, caption) => svg("g", { id: `board-player-${number}`, class: "piece", "data-player": number, style: at(...place) },
  svg("circle", { class: "shirt", r: 1.3 }), svg("text", { class: "number", y: 0.52 }, String(number)),
  caption && svg("text", { class: "caption", y: 3 }, caption));

function formationMarks({ samples, triangles, places, roles }) {
  return [
    triangles.map((corners) => svg("polygon", { class: "mesh", points: corners.map((corner) => samples[corner]).join(" ") })),
    samples.map(([cx, cy]) => svg("circle", { class: "sample", cx, cy, r: 0.45 })),
    Object.entries(places).map(([number, place]) => shirt(number, place, roles[number - 1])),
  ];
}

function playMarks({ range: [[left, right], [top, bottom]], ours, taker, places, runs, passes }) {
  return [
    svg("rect", { class: "range", x: left - 0.5, y: top - 0.5, width: right - left + 1, height: bottom - top + 1 }),
    !ours && svg("circle", { class: "mesh", cx: ball[0], cy: ball[1], r: 9.15 }),
    runs.map(({ player, from, to }) => (from ? arrow("run", from, to) : shirt(player, to, "runs here"))),
    passes.map(({ from, to }, index) => arrow("pass", from, to, `pass ${index + 1}`)),
    Object.entries(places).map(([number, place]) => Number(number) !== taker && shirt(number, place)),
    ours && shirt(taker, [ball[0] - 1.8, ball[1]]),
  ];
}

function draw(answer, saved) {
  const { file, kind, edited, onSample, samples } = answer;
  if (file !== shown?.file) name.value = file;
  if (![...files.options].some(({ value }) => value === file)) files.append(html("option", {}, file));
  [shown, files.value, editing.hidden] = [answer, file, kind === "play"];
  if (!queue.length) ball = answer.ball;
  [remove.disabled, undo.disabled] = [!onSample, !answer.undoable];
  fill(marks, kind === "play" ? playMarks(answer) : formationMarks(answer),
    svg("circle", { id: "board-ball", class: "leather", r: 0.75, style: at(...answer.ball) }));
  const where = `Ball at ${answer.ball.map((value) => value.toFixed(1)).join(", ")}.`;
  if (saved) tell(`Saved ${file}.`, "good");
  else if (kind === "play") tell(`${answer.ours ? "Our" : "Their"} ${answer.restart.replace("_", " ")}. ${where} Drag it within the shaded range. To change the play, edit its file.`);
  else tell(`${samples.length} samples${edited ? ", not saved" : ""}. ${where} Drag the ball to look; drag a player to ${onSample ? "change this sample" : "make a sample here"}.`);
}

const flush = coalesced(async () => {
  while (queue.length) {
    const request = queue.shift();
    try {
      draw(await ask("board", request), request.do === "save");
    } catch (error) {
      if (request.file !== shown?.file) [shown, editing.hidden] = [null, Boolean(fill(marks))];
      tell(error.message, "bad");
    }
  }
});

// Every edit is sent, but of several looks in a row only the last.
function send(request) {
  if (queue.at(-1)?.do === "show") queue.pop();
  queue.push({ file: files.value, ball, mirrored: mirrored.checked, ...request });
  flush();
}

async function open() {
  update({ playing: false });
  dialog.showModal();
  try {
    const { files: names } = await ask("board", { do: "list" });
    fill(files, names.map((file) => html("option", {}, file)));
    if (names.includes(shown?.file)) files.value = shown.file;
    if (names.length) send({ do: "show" });
    else tell("The team has no formation (.conf) and no set play (plays/*.toml) in its folders.");
    editing.hidden ||= !names.length;
  } catch (error) {
    tell(error.message, "bad");
  }
}

function pointOf(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(field.getScreenCTM().inverse());
  return [clamp(x, -55, 55), clamp(y, -36, 36)].map((value) => Math.round(10 * value) / 10);
}

function moveBall(event) {
  const [x, y] = pointOf(event);
  const gap = ([sx, sy]) => Math.hypot(sx - x, sy - y);
  ball = shown?.samples?.filter((sample) => gap(sample) < SNAP).sort((a, b) => gap(a) - gap(b))[0] ?? [x, y];
  send({ do: "show" });
}

field.addEventListener("pointerdown", (event) => {
  if (!shown) return;
  const piece = shown.kind === "formation" && event.target.closest(".piece");
  let to = null;
  if (!piece) moveBall(event);
  const follow = (moved) => set(piece, { style: at(...(to = pointOf(moved))) });
  drag(event, piece ? follow : moveBall, () => to && send({ do: "move", player: Number(piece.dataset.player), to }));
});
