// The scorer in a Web Worker of this page.
import built from "./built.js";
import { Problem } from "./table/problems.js";

/** How full the progress bar is when all has arrived, and Python is about to start. */
export const DOWNLOADED = 0.8;
const WHILE_STARTING = 0.19;

/** @type {((share: number | Problem) => void)[]} */
const watchers = [];
/** @type {Map<number, {resolve: (result: any) => void, reject: (problem: Problem) => void}>} */
const asked = new Map();
/** @type {Worker | null} */
let worker = null;
let count = 0;

/** @param {number | Problem} share */
const report = (share) => watchers.forEach((watcher) => watcher(share));

/**
 * Fails all that waits. The next call starts a new worker.
 * @param {Problem} problem
 */
function stop(problem) {
  worker?.terminate();
  worker = null;
  for (const { reject } of asked.values()) reject(problem);
  asked.clear();
  report(problem);
}

export function load() {
  if (worker) return worker;
  worker = new Worker(new URL("reader/worker.js", import.meta.url), { type: "module" });
  report(0);
  worker.onerror = (event) => stop(new Problem("not-loaded", event.message));
  worker.onmessage = ({ data }) => {
    if ("downloaded" in data) report(DOWNLOADED * data.downloaded);
    else if ("started" in data)
      report(data.started < 1 ? DOWNLOADED + WHILE_STARTING * data.started : 1);
    else if ("stopped" in data) stop(new Problem(data.stopped.code, data.stopped.message));
    else {
      const { error, result } = JSON.parse(data.answer);
      const waiting = asked.get(data.id);
      asked.delete(data.id);
      if (error) waiting?.reject(new Problem(error.code, error.message));
      else waiting?.resolve(result);
    }
  };
  return worker;
}

/**
 * With its size, which is zero if it is no picture. An image element reads the header without
 * decoding the pixels. Chromium keeps its bytes for minutes, so this is not for frames.
 * @param {Blob} blob
 * @returns {Promise<import("./reader/photos.js").Photo>}
 */
export function measured(blob) {
  return new Promise((resolve) => {
    const image = new Image();
    image.onload = image.onerror = () => {
      URL.revokeObjectURL(image.src);
      resolve({ blob, size: [image.naturalWidth, image.naturalHeight] });
    };
    image.src = URL.createObjectURL(blob);
  });
}

/**
 * @param {string} name
 * @param {object} request
 * @param {import("./reader/photos.js").Photo} [photo]
 * @param {AbortSignal} [signal] The worker cannot be interrupted, but its answer is not waited for.
 * @returns {Promise<any>}
 */
export function ask(name, request, photo, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason));
    const id = count++;
    load().postMessage({ id, name, request: JSON.stringify(request), photo });
    asked.set(id, { resolve, reject });
  });
}

/** @type {import("./table/types.js").Scorer} */
export const workerScorer = {
  watch: (watcher) => watchers.push(watcher),
  read: async (blob, { variant, lockAfter }, { signal }) =>
    ask("read", { variant, lockAfter }, await measured(blob), signal),
  frame: (frame, request) => ask("frame", request, frame),
  isLocal: true,
  // The build has made that call, so that the menus work while the worker loads.
  call: async (name, request) => (name === "setup" ? built.setup : ask(name, request)),
};
