// The list of the selected player's team: each one's state, role, plan and stamina.

import { colourOf } from "./colours.js";
import { $, fill, html, set, write } from "./dom.js";
import { TEAM_SIZE, sideName, sideOf, state, teamName, update, watch } from "./state.js";

const FULL_STAMINA = 8000;

const firstOf = (side) => (side > 0 ? 0 : TEAM_SIZE);
export const select = (offset, side = sideOf(state.selected)) =>
  update({ selected: firstOf(side) + ((offset + 2 * TEAM_SIZE) % TEAM_SIZE) });

const rows = Array.from({ length: TEAM_SIZE }, (_, offset) => {
  const [plan, role, mood, stamina] = ["plan", "role", "state", "stamina"].map((name) => html("span", { class: name }));
  const row = html("button", { onclick: () => select(offset) }, html("span", { class: "badge" }, offset + 1), plan, role, mood, stamina);
  return { row, plan, role, mood, stamina };
});
fill($("squad"), rows.map(({ row }) => row));

const tabs = [1, -1].map((side) => html("button", { class: sideName(side), onclick: () => select(state.selected, side) }));
fill($("sides"), tabs);

watch(["frame", "selected", "status"], ({ frame, selected }) => {
  const side = sideOf(selected);
  [1, -1].forEach((each, at) => write(set(tabs[at], { "aria-pressed": each === side }), teamName(each)));
  rows.forEach(({ row, plan, role, mood, stamina }, offset) => {
    const index = firstOf(side) + offset;
    const [brief, player] = [frame?.squad[index], frame?.players[index]];
    set(row, { id: `row-${index}`, class: sideName(side) + (brief?.faulty ? " faulty" : ""), "aria-pressed": index === selected });
    write(plan, brief ? brief.plan || "no plan" : player ? `Type ${player.type}` : "off the pitch");
    set(plan, { style: { "--plan": colourOf(brief?.plan) } });
    write(role, brief?.role ?? "");
    write(mood, brief?.state ?? (player ? `stamina ${Math.round(player.stamina)}` : ""));
    set(stamina, { style: { "--share": Math.min(1, (player?.stamina ?? 0) / FULL_STAMINA).toFixed(2) } });
  });
});
