// The table page as the browser app runs it.
import { start } from "./table/app.js";
import { state, update } from "./table/state.js";
import { t } from "./shared/words.js";
import { ask, DOWNLOADED, load, measured, workerScorer } from "./worker_scorer.js";

/** @type {Promise<void> | undefined} */
let kept;

/** Where it is not allowed, as on plain HTTP, the app still works while there is a network. */
async function keepForOffline() {
  const registration = await navigator.serviceWorker?.register("service_worker.js");
  if (!registration || registration.active) return;
  const worker = registration.installing ?? registration.waiting;
  await new Promise((resolve, reject) => {
    worker?.addEventListener("statechange", () => {
      if (worker.state === "activated") resolve(null);
      if (worker.state === "redundant") reject(new Error("The app could not be stored."));
    });
  });
  // The notice would take the place of a change and its undo.
  if (!state.undo.length) update({ notice: t.readyOffline });
}

/** @param {unknown} share */
function onProgress(share) {
  // Only after the download, so that the service worker finds the large files in the cache.
  if (typeof share === "number" && share >= DOWNLOADED)
    kept ??= keepForOffline().catch(() => update({ notOffline: true }));
}

const sheetscan = {
  /**
   * One line's object of `sheetscan score --json`.
   * @param {Blob} blob
   */
  async score(blob) {
    if (!(blob instanceof Blob)) throw new TypeError("sheetscan.score needs a Blob or a File.");
    const line = await ask("score", {}, await measured(blob));
    await kept;
    return line;
  },
};
Object.assign(globalThis, { sheetscan });

workerScorer.watch(onProgress);
start(workerScorer, new URL("../", import.meta.url));
load();
