// Chooses the page, and keeps a tournament's pages current.
import { call } from "./api.js";
import { byId, complain, el } from "./dom.js";
import { startGame } from "./game.js";
import { refreshReview, startReview } from "./review.js";
import { showStandings } from "./standings.js";
import { startUpload } from "./upload.js";

const POLL_MILLISECONDS = 2500;
let shown = null;

async function refresh() {
  try {
    const standings = await call("standings");
    if (shown !== (shown = JSON.stringify(standings))) {
      showStandings(standings);
      byId("waiting-count").textContent = standings.waiting ? ` (${standings.waiting})` : "";
      byId("players").replaceChildren(...standings.players.map((value) => el("option", { value })));
    }
    if (!byId("review").hidden) await refreshReview();
  } catch (error) {
    shown = null;
    byId("standings-heading").textContent = `Not up to date. ${error.message}`;
    byId("standings-heading").classList.add("provisional");
  }
}

async function poll() {
  if (!document.hidden && byId("game").hidden) await refresh();
  setTimeout(poll, POLL_MILLISECONDS);
}

function route(pages) {
  const page = pages.find((name) => `#${name}` === location.hash) ?? pages[0];
  for (const section of document.querySelectorAll("main > section")) section.hidden = section.id !== page;
  for (const link of document.querySelectorAll("nav a")) {
    link.hidden = !pages.includes(link.hash.slice(1));
    if (link.hash === `#${page}`) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  scrollTo(0, 0);
  if (page !== "game") refresh();
}

function start(setup) {
  // The token is in a cookie by now, and must not show on a projector.
  history.replaceState(null, "", location.pathname + location.hash);
  startGame(setup);
  if (setup.tournament === null) return route(["game"]);
  const pages = ["upload", "standings", "game", ...(setup.role === "organiser" ? ["review"] : [])];
  byId("event-name").textContent = setup.tournament;
  document.querySelector("nav").hidden = false;
  startUpload(setup, refresh);
  startReview(setup, refresh);
  addEventListener("hashchange", () => route(pages));
  route(pages);
  setTimeout(poll, POLL_MILLISECONDS);
}

call("setup").then(start, complain);
