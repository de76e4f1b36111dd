// The tournament's page: chooses the screen, and keeps it up to date.
import { ignoreDoubleTaps } from "../shared/taps.js";
import { h, render } from "../shared/view.js";
import { language, t } from "../shared/words.js";
import { listenForShortcuts } from "./keys.js";
import { button } from "./parts/controls.js";
import { handInScreen } from "./screens/hand_in.js";
import { logScreen } from "./screens/log.js";
import { playerScreen } from "./screens/player.js";
import { projectorScreen } from "./screens/projector.js";
import { resultsScreen } from "./screens/results.js";
import { reviewScreen } from "./screens/review.js";
import { roundsScreen } from "./screens/rounds.js";
import { seasonScreen } from "./screens/season.js";
import { setupScreen } from "./screens/setup.js";
import { sheetScreen } from "./screens/sheet.js";
import { standingsScreen } from "./screens/standings.js";
import { refresh, undo } from "./server.js";
import { drawWith, isOrganiser, say, state, update } from "./state.js";
import { resumeUploads } from "./uploads.js";
/** @import { Child } from "../shared/view.js" */

const POLL_MS = 2500;

/** @typedef {Record<string, (...parts: string[]) => Child>} Screens */
/** @type {Screens} */
const FOR_ALL = {
  upload: handInScreen,
  standings: standingsScreen,
  projector: projectorScreen,
  results: resultsScreen,
  sheet: sheetScreen,
};
/** @type {Screens} */
const FOR_THE_ORGANISER = {
  setup: setupScreen,
  rounds: roundsScreen,
  review: reviewScreen,
  player: playerScreen,
  log: logScreen,
  season: seasonScreen,
};

function page() {
  const offline =
    state.offline &&
    h("p", { class: "alert", role: "alert" }, `${say("Not up to date")}. ${state.offline}`);
  if (!state.revision) return offline;
  const screens = new Map(Object.entries({ ...FOR_ALL, ...(isOrganiser() && FOR_THE_ORGANISER) }));
  if (!screens.has(state.route[0])) {
    state.route = [!isOrganiser() ? "upload" : state.event.players.length ? "rounds" : "setup"];
    history.replaceState(null, "", `#${state.route[0]}`);
  }
  const [name, ...parts] = state.route;
  const screen = screens.get(name)?.(...parts);
  document.title = `${state.event.title}: sheetscan`;
  if (name === "projector") return screen;
  return [
    h("header", {}, h("h1", {}, state.event.title), navigation(name)),
    h("main", { key: state.route.join("/"), "aria-busy": state.busy }, offline, alerts(), screen),
    message(),
  ];
}

/** @param {string} current */
function navigation(current) {
  const { waiting } = state.event;
  /** @type {(name: string, ...text: Child[]) => Child} */
  const link = (name, ...text) =>
    h("a", { href: `#${name}`, "aria-current": name === current ? "page" : null }, text);
  return h(
    "nav",
    { "aria-label": say("Screens") },
    isOrganiser() && [link("setup", say("Set-up")), link("rounds", say("Rounds"))],
    link("upload", say("Hand in")),
    isOrganiser() &&
      link("review", say("Review"), waiting > 0 && h("b", { class: "count" }, waiting)),
    link("standings", say("Standings")),
    !isOrganiser() && h("a", { href: "../table/" }, say("Just score")),
  );
}

function alerts() {
  const texts = state.review.alerts ?? [];
  return texts.map((text) => h("p", { class: "alert", role: "alert" }, text));
}

function message() {
  const { text, failed, undo: decisions } = state.message ?? {};
  return h(
    "div",
    { class: "message", role: "status" },
    text &&
      h(
        "div",
        { class: failed ? "alert bar" : "card bar" },
        h("p", {}, text),
        decisions?.length ? button(t.undo, () => undo(decisions)) : null,
        button("×", () => update({ message: null }), { class: "quiet", "aria-label": t.close }),
      ),
  );
}

function followAddress() {
  const parts = location.hash.slice(1).split("/");
  const route = parts.map((part) => new URLSearchParams(`part=${part}`).get("part") ?? "");
  update({ route, drafts: {}, message: null, reason: "" });
  scrollTo(0, 0);
}

async function poll() {
  if (!document.hidden || !state.revision) await refresh();
  setTimeout(poll, POLL_MS);
}

// The token is in a cookie by now, and must not show on a projector.
history.replaceState(null, "", location.pathname + location.hash);
if (location.hash === "#game") location.replace("../table/");
document.documentElement.lang = language;
const root = /** @type {HTMLElement} */ (document.getElementById("app"));
drawWith(() => render(root, page()));
ignoreDoubleTaps();
listenForShortcuts();
addEventListener("hashchange", followAddress);
addEventListener("resize", () => update());
document.addEventListener("visibilitychange", refresh);
followAddress();
poll().then(resumeUploads);
