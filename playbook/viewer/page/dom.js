// Building elements. Strings always become text nodes, so names, speech and reasons can never become markup.

export const $ = (id) => document.getElementById(id);

export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "style") for (const [key, text] of Object.entries(value)) element.style.setProperty(key, text);
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  }
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const html = (tag, attributes = {}, ...children) => fill(set(document.createElement(tag), attributes), children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), children);

export function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
