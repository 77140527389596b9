// The grass and the lines, in metres.

import { svg } from "./dom.js";

export const BOUNDS = { x: -56.5, y: -36.5, width: 113, height: 73 };

function end(sign) {
  const lines = "M52.5 -20.16H36V20.16H52.5M52.5 -9.16H47V9.16H52.5M36 -7.31A9.15 9.15 0 0 0 36 7.31";
  const corners = "M51.5 -34A1 1 0 0 0 52.5 -33M51.5 34A1 1 0 0 1 52.5 33";
  return svg("g", { transform: `scale(${sign} 1)` },
    svg("path", { d: lines + corners }),
    svg("circle", { cx: 41.5, r: 0.15 }),
    svg("rect", { class: "goal", x: 52.5, y: -7.01, width: 2.2, height: 14.02 }));
}

export function ground() {
  const stripe = (n) => svg("rect", { class: "stripe", x: -52.5 + 15 * n, y: -34, width: 7.5, height: 68 });
  return svg("g", {},
    [0, 1, 2, 3, 4, 5, 6].map(stripe),
    svg("g", { class: "lines" },
      svg("path", { d: "M-52.5 -34H52.5V34H-52.5ZM0 -34V34" }),
      svg("circle", { r: 9.15 }),
      svg("circle", { r: 0.15 }),
      end(1),
      end(-1)));
}
