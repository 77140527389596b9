// The running plan's py_trees tree, laid out from left to right by d3-hierarchy.

import "./vendor/d3-hierarchy.min.js";
import { $, fill, html, set, svg, write } from "./dom.js";
import { watch } from "./state.js";

const [BRANCH, LEAF, HEIGHT, GAP, ROW] = [112, 176, 44, 20, 54];
const SMALLEST = { width: 400, height: 120 };
const SIGNS = { Sequence: "→", Selector: "?", Parallel: "⇉", Plan: "" };

function nest(nodes) {
  const path = [];
  for (const node of nodes) {
    path[node.depth] = { ...node, children: [] };
    path[node.depth - 1]?.children.push(path[node.depth]);
  }
  return path[0];
}

// A small tree is shown hanging from its plan. A deep one needs the room.
function underPlan(nodes, plan) {
  const root = nest(nodes);
  return nodes.some(({ depth }) => depth > 1) ? root : { name: plan, kind: "Plan", status: root.status, feedback: "plan", children: [root] };
}

const widthOf = (node) => (node.children ? BRANCH : LEAF);
const classOf = ({ data }) => data.status.toLowerCase();

function link({ source, target }) {
  const [from, middle] = [source.y + BRANCH, source.y + BRANCH + GAP / 2];
  return svg("path", { class: `link ${classOf(target)}`, d: `M${from} ${source.x}C${middle} ${source.x} ${middle} ${target.x} ${target.y} ${target.x}` });
}

function box(node) {
  const { name, kind, status, feedback } = node.data;
  const sign = SIGNS[kind] ?? (node.children && "◇");
  return svg("foreignObject", { x: node.y, y: node.x - HEIGHT / 2, width: widthOf(node), height: HEIGHT },
    html("div", { class: `node ${classOf(node)}`, title: `${name} (${kind}): ${status}\n${feedback}` },
      html("b", {}, sign && html("i", {}, sign), name),
      html("small", {}, feedback || (status === "INVALID" ? "not ticked" : status.toLowerCase()))));
}

let drawn = "";

watch(["frame"], ({ frame: { detail } }) => {
  write($("tree-note"), (detail?.ended ?? []).map(([plan, outcome]) => `${plan} ended: ${outcome}`).join(", "));
  const nodes = detail?.tree ?? [];
  if (drawn === (drawn = JSON.stringify([nodes, detail?.plan]))) return;
  if (!nodes.length) return fill($("tree"));
  const root = d3.tree().nodeSize([ROW, BRANCH + GAP]).separation(() => 1)(d3.hierarchy(underPlan(nodes, detail.plan)));
  const all = root.descendants();
  const [top, bottom] = [Math.min(...all.map(({ x }) => x)), Math.max(...all.map(({ x }) => x))];
  const right = Math.max(...all.map((node) => node.y + widthOf(node)));
  const [width, height] = [Math.max(right + 4, SMALLEST.width), Math.max(bottom - top + ROW, SMALLEST.height)];
  set($("tree"), { viewBox: `${(right - width) / 2} ${(top + bottom - height) / 2} ${width} ${height}` });
  fill($("tree"), root.links().map(link), all.map(box));
});
