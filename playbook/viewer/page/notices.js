// Messages over the pitch, one for each subject.

import { $, html } from "./dom.js";

const shown = new Map();

// An empty text takes the subject's message away.
export function notify(subject, text, kind = "error") {
  if ((shown.get(subject)?.textContent ?? "") === (text || "")) return;
  shown.get(subject)?.remove();
  shown.delete(subject);
  if (!text) return;
  shown.set(subject, html("pre", { class: `notice ${kind}`, id: `notice-${subject}` }, text));
  $("notices").append(shown.get(subject));
}

export function flash(text, kind = "error") {
  notify("flash", text, kind);
  clearTimeout(flash.timer);
  flash.timer = setTimeout(() => notify("flash", ""), 4000);
}
