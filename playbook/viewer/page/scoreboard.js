// The header.

import { $, set, write } from "./dom.js";
import { notify } from "./notices.js";
import { complain, goToCycle } from "./playback.js";
import { sideName, teamName, watch } from "./state.js";

const cycle = $("cycle");

watch(["status"], ({ status, source }) => {
  write($("left-name"), teamName(1));
  write($("right-name"), teamName(-1));
  document.title = `${teamName(1)} – ${teamName(-1)} · Playbook`;
  document.body.classList.toggle("untraced", !status.traced.length && status.length > 0);
  document.body.classList.toggle("lab", source === "lab");
  notify("waiting", !status.length && "Waiting for the first step.", "info");
  notify("cut", status.cut && "This recording was cut short. It is shown up to the cut.", "info");
  notify("truth", status.truth === false && status.length && "No truth was recorded: the pitch shows what the players believed.", "info");
});

watch(["frame"], ({ frame }) => {
  write($("score"), frame.score.join(" : ") + (frame.penalties ? ` (${frame.penalties.join(" : ")})` : ""));
  write($("mode"), frame.mode.replaceAll("_", " "));
  set($("mode"), { class: frame.side ? sideName(frame.side) : "" });
  set(document.body, { "data-index": frame.index, "data-cycle": frame.time });
  if (document.activeElement !== cycle) cycle.value = frame.stoppage ? `${frame.time}+${frame.stoppage}` : frame.time;
});

cycle.addEventListener("focus", () => cycle.select());
cycle.addEventListener("keydown", ({ key }) => {
  const wanted = parseInt(cycle.value, 10);
  if (key === "Enter" && Number.isSafeInteger(wanted)) goToCycle(wanted).catch(complain);
  if (key === "Enter" || key === "Escape") cycle.blur();
});
