// All that the page shows. Modules change it with `update` and redraw in `watch`.

export const TEAM_SIZE = 11;

export const state = {
  source: "match", // or "lab"
  status: null, // of that source: names, first, length, traced, states and so on
  hasMatch: false,
  frame: null,
  timeline: { marks: [], switches: [] },
  selected: null, // a player from 0 to 21
  playing: false,
  following: false, // keeping up with the end of a growing match
  speed: 1,
  layers: { belief: true, view: true, drawings: true, options: true, targets: false, plans: false },
};

const watchers = [];

export function watch(keys, redraw) {
  watchers.push({ keys, redraw });
}

export function update(changes) {
  const changed = Object.keys(changes).filter((key) => state[key] !== changes[key]);
  Object.assign(state, changes);
  for (const { keys, redraw } of watchers) if (keys.some((key) => changed.includes(key))) redraw(state);
}

export const sideOf = (player) => (player < TEAM_SIZE ? 1 : -1);
export const numberOf = (player) => (player % TEAM_SIZE) + 1;
export const sideName = (side) => (side > 0 ? "left" : "right");
export const teamName = (side) => state.status?.names[side > 0 ? 0 : 1] || (side > 0 ? "Left" : "Right");
