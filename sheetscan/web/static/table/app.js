// Starts the table page, and draws it whenever its state changes.
import { ignoreDoubleTaps } from "../shared/taps.js";
import { render } from "../shared/view.js";
import { listenForHistories } from "./backup.js";
import { rescore, resume } from "./changes.js";
import { prepare, useScorer } from "./judging.js";
import { listenForPhotos } from "./photos.js";
import { followAddress, shownGame } from "./routes.js";
import { onUpdate } from "./state.js";
import { dropOldPictures, onSavedElsewhere } from "./storage.js";
import { frame } from "./views/frame.js";
import { language } from "../shared/words.js";

/** @param {import("./types.js").Scorer} scorer */
export async function start(scorer) {
  document.documentElement.lang = language;
  const root = document.body.appendChild(document.createElement("div"));
  useScorer(scorer);
  ignoreDoubleTaps();
  listenForPhotos();
  listenForHistories();
  await resume();
  /** @type {Element | null} It stays under the finger, when a finding appears above it. */
  let tappedBox = null;
  root.onclick = ({ target }) => {
    tappedBox = /** @type {Element} */ (target).closest(".box");
  };
  onUpdate(() => {
    const top = tappedBox?.getBoundingClientRect().top ?? 0;
    render(root, frame());
    if (tappedBox?.isConnected) scrollBy(0, tappedBox.getBoundingClientRect().top - top);
    prepare(shownGame(), rescore);
  });
  followAddress();
  addEventListener("hashchange", () => {
    followAddress();
    scrollTo(0, 0);
  });
  onSavedElsewhere(resume);
  document.addEventListener("visibilitychange", () => document.hidden || resume());
  // If the storage fails here, it has failed above too, and the page already says so.
  dropOldPictures().catch(() => {});
}
