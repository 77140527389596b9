// The pitch as a stack of layers in metres, with zooming and panning.

import { $, clamp, set, svg } from "./dom.js";
import { BOUNDS, ground } from "./ground.js";

export const pitch = $("pitch");
pitch.append(ground());

const names = ["view", "targets", "options", "belief", "figures", "labels", "drawings", "handles"];
export const layers = Object.fromEntries(names.map((name) => [name, pitch.appendChild(svg("g", { id: `layer-${name}` }))]));

let camera = { ...BOUNDS };

export const pointOf = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(pitch.getScreenCTM().inverse());

export const at = (x, y) => ({ transform: `translate(${x}px, ${y}px)` });

// Text and markers that grow more slowly than the pitch when zooming in.
export const marker = (x, y, attributes, ...children) =>
  svg("g", { ...attributes, style: { ...at(x, y), ...attributes.style } }, svg("g", { class: "marker" }, children));

function look({ x, y, width }) {
  const height = (width * BOUNDS.height) / BOUNDS.width;
  x = clamp(x, BOUNDS.x, -BOUNDS.x - width);
  y = clamp(y, BOUNDS.y, -BOUNDS.y - height);
  camera = { x, y, width, height };
  set(pitch, { viewBox: `${x} ${y} ${width} ${height}`, style: { "--size": (width / BOUNDS.width) ** 0.65 } });
}

export const showAll = () => look(BOUNDS);

// Calls `move` with each pointer event until the button is released.
export function drag(event, move, end = () => {}) {
  const over = new AbortController();
  const finish = () => (over.abort(), end());
  addEventListener("pointermove", move, { signal: over.signal });
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, finish, { signal: over.signal });
  event.preventDefault();
  document.activeElement?.blur();
}

pitch.addEventListener("wheel", (event) => {
  event.preventDefault();
  const point = pointOf(event);
  const width = clamp(camera.width * 1.0015 ** event.deltaY, 12, BOUNDS.width);
  const ratio = width / camera.width;
  look({ x: point.x + (camera.x - point.x) * ratio, y: point.y + (camera.y - point.y) * ratio, width });
}, { passive: false });

pitch.addEventListener("pointerdown", (event) => {
  if (event.target.closest(".figure, .handle")) return;
  const held = pointOf(event);
  drag(event, (moved) => {
    const point = pointOf(moved);
    look({ ...camera, x: camera.x + held.x - point.x, y: camera.y + held.y - point.y });
  });
});

pitch.addEventListener("dblclick", showAll);
showAll();
