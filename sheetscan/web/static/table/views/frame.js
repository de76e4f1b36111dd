// What is around every screen: the tabs above, and the last change below.
import { button } from "../../shared/controls.js";
import { h } from "../../shared/view.js";
import { t } from "../../shared/words.js";
import { reporting, travel } from "../history/changes.js";
import { shownGame } from "../routes.js";
import { state, update } from "../state.js";
import { eveningScreen } from "./evening.js";
import { gameScreen } from "./game.js";
import { historyScreen } from "./history.js";
import { liveScreen } from "./live.js";
import { shareEveningScreen, shareGameScreen } from "./share.js";
import { sheetScreen } from "./sheet.js";
import { transfers } from "./transfers.js";

const ICON = new URL("../../shared/icon.svg", import.meta.url).href;

/** Each screen, and the tab that it belongs to. */
const SCREENS = new Map([
  ["game", { tab: "game", draw: gameScreen }],
  ["live", { tab: "game", draw: liveScreen }],
  ["sheet", { tab: "game", draw: sheetScreen }],
  ["share", { tab: "game", draw: shareGameScreen }],
  ["evening", { tab: "evening", draw: eveningScreen }],
  ["share-evening", { tab: "evening", draw: shareEveningScreen }],
  ["history", { tab: "history", draw: historyScreen }],
]);

/** @param {() => unknown} readAgain */
export function frame(readAgain) {
  const screen = SCREENS.get(state.screen) ?? { tab: "game", draw: gameScreen };
  const game = shownGame();
  const tabs = Object.entries(t.tabs).map(([tab, text]) =>
    h("a", { href: `#${tab}`, "aria-current": tab === screen.tab ? "page" : null }, text),
  );
  return [
    h(
      "header",
      {},
      h("h1", {}, h("img", { src: ICON, alt: "sheetscan", width: 28, height: 28 })),
      h("nav", {}, tabs),
    ),
    h(
      "main",
      {},
      h("div", { key: "news" }, news(readAgain), transfers(game)),
      h("div", { key: `${state.screen} ${state.subject} ${game.id}` }, screen.draw(game)),
    ),
    dock(),
  ];
}

/** @param {() => unknown} readAgain */
function news(readAgain) {
  const { loaded, unstored, unopened } = state;
  // A failed photo says the same, and offers to try again.
  const unloaded = state.photos.some((photo) => photo.failure) ? null : state.unloaded;
  const unjudged = state.unjudged ?? unloaded;
  return [
    loaded < 1 &&
      h(
        "label",
        { key: "loading", class: "card" },
        t.loading,
        h("progress", { value: loaded.toFixed(2) }),
      ),
    unopened &&
      h("div", { key: "unopened", class: "alert", role: "alert" }, [
        h("p", {}, unopened),
        button(t.tryAgain, readAgain),
      ]),
    unstored &&
      unstored !== unopened &&
      h("p", { key: "unstored", class: "alert", role: "alert" }, unstored),
    state.notOffline && h("p", { key: "online", class: "alert", role: "alert" }, t.notOffline),
    unjudged && h("p", { key: "unjudged", class: "alert", role: "alert" }, unjudged),
  ];
}

/** It stays in sight, wherever on a long screen the tap was. */
function dock() {
  const { problem, notice, waiting } = state;
  const [done, undone] = [state.undo.at(-1), state.redo.at(-1)];
  const text = notice ?? (undone ? t.undone(undone.label) : done?.label);
  return h(
    "footer",
    { class: waiting ? "waiting" : null, "aria-busy": waiting > 0 },
    problem &&
      h(
        "div",
        { key: "problem", class: "alert bar", role: "alert" },
        h("span", {}, problem),
        button(t.close, () => update({ problem: null })),
      ),
    h(
      "div",
      { key: "last", class: `last bar ${text ? "" : "unseen"}` },
      h("span", { role: "status" }, text),
      undone && button(t.redo, () => reporting(travel("redo")), { key: "redo" }),
      !notice &&
        (done || undone) &&
        button(t.undo, () => reporting(travel("undo")), { key: "undo", disabled: !done }),
    ),
  );
}
