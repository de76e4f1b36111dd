// The Web Worker: starts Python, and hands it the page's calls one at a time.
import { downloadParts } from "./download.js";
import { OpenPhoto } from "./photos.js";
import { startPython } from "./python.js";

/** @typedef {{id: number, name: string, request: string, photo?: import("./photos.js").Photo}} Call */

const GARBAGE_TRIGGER_BYTES = 128e6;

/**
 * The page ends this worker, and starts another when it is next needed.
 * @param {string} code
 * @param {unknown} error
 */
function stop(code, error) {
  console.error(error);
  postMessage({ stopped: { code, message: String(error) } });
}

/**
 * Starting and decoding leave large buffers behind, which a browser is slow to collect. Asking for
 * one more, which is never touched and so costs nothing, makes it do that now.
 */
const collectGarbage = () => new ArrayBuffer(GARBAGE_TRIGGER_BYTES);

async function start() {
  let failure = "old-browser";
  try {
    if (!("OffscreenCanvas" in self && "DecompressionStream" in self)) throw new Error(failure);
    failure = "not-loaded";
    const parts = await downloadParts((downloaded) => postMessage({ downloaded }));
    failure = "not-started";
    const python = await startPython(parts, (started) => {
      postMessage({ started });
      collectGarbage();
    });
    const { answer } = python.pyimport("worker_calls");
    postMessage({ started: 1 });
    collectGarbage();
    return answer;
  } catch (error) {
    stop(failure, error);
  }
}

const started = start();

/** @param {Call} call */
async function serve({ id, name, request, photo }) {
  const answer = await started;
  if (!answer) return;
  const opened = photo && new OpenPhoto(photo);
  try {
    let json;
    while (!(json = answer(name, request, opened))) await opened?.decode();
    postMessage({ id, answer: json });
  } catch (error) {
    // Python survives an exception of its own, but not a fault in WebAssembly.
    if (!(error instanceof Error && error.name === "PythonError")) return stop("stopped", error);
    console.error(error);
    postMessage({
      id,
      answer: JSON.stringify({ error: { code: "failed", message: error.message } }),
    });
  } finally {
    opened?.close();
    if (opened) collectGarbage();
  }
}

let queue = Promise.resolve();
onmessage = ({ data }) => (queue = queue.then(() => serve(data)));
