// Questions to the server, over one WebSocket.

const waiting = new Map();
let count = 0;
let socket = null;

export class Gone extends Error {}

function connect() {
  return new Promise((resolve, reject) => {
    const opening = new WebSocket(`ws://${location.host}/socket`);
    opening.onopen = () => resolve(opening);
    opening.onmessage = ({ data }) => {
      const { id, result, error } = JSON.parse(data);
      const promise = waiting.get(id);
      waiting.delete(id);
      if (error === undefined) promise?.resolve(result);
      else promise?.reject(new Error(error));
    };
    opening.onclose = () => {
      socket = null;
      for (const promise of [...waiting.values(), { reject }]) promise.reject(new Gone("The viewer has stopped."));
      waiting.clear();
    };
  });
}

export async function ask(op, args = {}) {
  const open = await (socket ??= connect());
  return new Promise((resolve, reject) => {
    waiting.set(++count, { resolve, reject });
    open.send(JSON.stringify({ id: count, op, args }));
  });
}

// Wraps an async job so that it never runs twice at once. Calls made meanwhile become one more run.
export function coalesced(job) {
  let running = false;
  let again = false;
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await job();
      }
    } finally {
      running = false;
    }
  };
}

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
