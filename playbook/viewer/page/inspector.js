// Why the selected player did what he did: his command, his faults and every plan's score.

import { colourOf } from "./colours.js";
import { $, clamp, fill, html, set } from "./dom.js";
import { numberOf, sideName, sideOf, teamName, watch } from "./state.js";

function words(label, items) {
  return html("div", { class: "words" }, html("span", {}, label), items.map((text) => html("code", { title: text }, text)));
}

function who({ frame: { detail, players }, selected }) {
  const [side, me] = [sideOf(selected), players[selected]];
  const body = me ? `(${(side * me.x).toFixed(1)}, ${(side * me.y).toFixed(1)}) · stamina ${Math.round(me.stamina)}` : "off the pitch";
  return [
    html("div", { class: `title ${sideName(side)}` },
      html("span", { class: "badge" }, numberOf(selected)),
      html("b", {}, detail ? detail.plan || "No plan" : `${teamName(side)} ${numberOf(selected)}`),
      html("small", {}, [detail?.role, body].filter(Boolean).join(" · "))),
    detail ? [words("sent", detail.command), words("heard", detail.heard)] : html("p", { class: "quiet" }, "He was not traced in this step. `playbook match --trace both` traces both teams."),
  ];
}

function scoreRow({ plan, value, running, reason }, winner) {
  const bar = clamp(value ?? 1, -1, 1);
  const kind = winner ? "winner" : bar > 0 ? "able" : "unable";
  const style = { "--from": `${50 + 50 * Math.min(0, bar)}%`, "--width": `${50 * Math.abs(bar)}%`, "--plan": colourOf(plan) };
  return html("div", { class: `score ${kind}`, style },
    html("span", { class: "plan", title: plan }, plan),
    html("span", { class: `phase${running ? " running" : ""}`, title: running ? "Continuation" : "Initiation" }, running ? "cont" : "init"),
    html("span", { class: "meter" }),
    html("span", { class: "value" }, value === null ? "∞" : value.toFixed(2)),
    reason && html("span", { class: "reason", title: reason }, reason));
}

let acting; // a long list scrolls to the plan that acts, but only when that changes

watch(["frame"], (state) => {
  const { scores = [], faults = [], plan } = state.frame.detail ?? {};
  const winner = scores.findLastIndex((score) => score.plan === plan);
  fill($("who"), who(state));
  fill($("scores"), scores.map((score, at) => scoreRow(score, at === winner)));
  if (plan !== acting) $("scores").children[winner]?.scrollIntoView({ block: "nearest" });
  acting = plan;
  fill($("faults"), faults.map(({ source, traceback }) => [html("h2", {}, `Fault in ${source}`), html("pre", {}, traceback)]));
  $("faults").hidden = !faults.length;
  if (faults.length) $("faults").scrollTop = $("faults").scrollHeight;
  set($("inspector"), { "data-player": state.selected });
});
