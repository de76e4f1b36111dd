// Starts the table page, and draws it whenever its state changes.
import { ignoreDoubleTaps } from "../shared/taps.js";
import { render } from "../shared/view.js";
import { language } from "../shared/words.js";
import { listenForHistories } from "./history/backup.js";
import { rescore, rescoreMerged, resume } from "./history/changes.js";
import { dropOldPictures, useStorage } from "./history/storage.js";
import { prepare, useScorer } from "./judging.js";
import { followCamera } from "./live/following.js";
import { listenForPhotos, resumePhotos } from "./photos/queue.js";
import { followAddress, shownGame } from "./routes.js";
import { onUpdate, state, update } from "./state.js";
import { frame } from "./views/frame.js";

/** Also after a read that failed. */
async function takeUpStored() {
  await resume();
  await resumePhotos();
}

/**
 * @param {import("./types.js").Scorer} scorer
 * @param {URL} home The app's folder.
 */
export async function start(scorer, home) {
  document.documentElement.lang = language;
  const root = document.body.appendChild(document.createElement("div"));
  useScorer(scorer);
  useStorage(home.pathname, resume);
  ignoreDoubleTaps();
  followAddress();
  listenForPhotos();
  listenForHistories();
  await takeUpStored();
  /** @type {Element | null} It stays under the finger, when a finding appears above it. */
  let tappedBox = null;
  root.onclick = ({ target }) => {
    tappedBox = /** @type {Element} */ (target).closest(".box");
  };
  onUpdate(() => {
    const top = tappedBox?.getBoundingClientRect().top ?? 0;
    render(root, frame(takeUpStored));
    if (tappedBox?.isConnected) scrollBy(0, tappedBox.getBoundingClientRect().top - top);
    prepare(shownGame(), rescore);
    followCamera();
  });
  update();
  addEventListener("hashchange", async () => {
    await followAddress();
    if (state.part) document.getElementById(state.part)?.scrollIntoView();
    else scrollTo(0, 0);
  });
  document.addEventListener("visibilitychange", () =>
    document.hidden ? followCamera() : resume(),
  );
  rescoreMerged();
  // If the storage fails here, it has failed above too, and the page already says so.
  dropOldPictures().catch(() => {});
  update({ persistent: (await navigator.storage?.persisted?.()) ?? false });
}
