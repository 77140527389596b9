// A plan or a state has one colour in every panel. Neighbours in the team's lists get hues that are far apart.

import { watch } from "./state.js";

const GOLDEN_ANGLE = 137.5;
const ranks = new Map();

function rankOf(name) {
  if (!ranks.has(name)) ranks.set(name, ranks.size);
  return ranks.get(name);
}

export function colourOf(name) {
  if (!name) return "#4b5565";
  return `oklch(${0.68 + (rankOf(name) % 3) * 0.07} 0.125 ${(200 + rankOf(name) * GOLDEN_ANGLE) % 360})`;
}

watch(["status"], ({ status }) => {
  const states = Object.values(status.states).flat();
  const open = states.filter(({ modes }) => modes.includes("play_on"));
  for (const group of [open, states]) [...group.map(({ name }) => name), ...group.flatMap(({ plans }) => plans)].forEach(rankOf);
});
