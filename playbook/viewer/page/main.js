// Starts the page. The address may say where: ?cycle=1200&player=7&side=right

import "./board.js";
import "./figures.js";
import "./inspector.js";
import "./keys.js";
import "./lab-tools.js";
import "./scoreboard.js";
import "./states.js";
import "./tree.js";
import { ask } from "./api.js";
import { clamp } from "./dom.js";
import { resumeLab } from "./lab.js";
import { follow, pollStatus, switchTo } from "./playback.js";
import { TEAM_SIZE, state, update, watch } from "./state.js";

const DEFAULT_NUMBER = 7;
const query = new URLSearchParams(location.search);
const [cycle, number] = ["cycle", "player"].map((name) => parseInt(query.get(name), 10));
const { match, lab } = await ask("status");

function firstSelected({ traced }) {
  const right = query.has("side") ? query.get("side") === "right" : traced[0] >= TEAM_SIZE;
  return (right ? TEAM_SIZE : 0) + clamp(number || DEFAULT_NUMBER, 1, TEAM_SIZE) - 1;
}

Object.assign(state, { hasMatch: Boolean(match), selected: firstSelected(match ?? lab) });

// A live match may be opened before its players have said which side they are on.
let sideKnown = !match || match.traced.length > 0;
watch(["status"], ({ status }) => {
  if (sideKnown || !status.traced.length) return;
  sideKnown = true;
  update({ selected: firstSelected(status) });
});

if (match && query.has("lab")) switchTo("match", match, await ask("find", { cycle: cycle || 0 }));
if (!match || (lab && query.has("lab"))) resumeLab(lab);
else if (Number.isSafeInteger(cycle)) switchTo("match", match, await ask("find", { source: "match", cycle }));
else {
  switchTo("match", match);
  if (match.follow) follow();
  else update({ playing: true });
}
pollStatus();
