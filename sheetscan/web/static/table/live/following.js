// Has one frame after the other read, and enters each paper into the game once it is settled.
import { t } from "../../shared/words.js";
import { gameIn, newId, titleOf } from "../games.js";
import { askToKeep } from "../history/backup.js";
import { changeGame, reporting } from "../history/changes.js";
import { judgeRequest, scorer } from "../judging.js";
import { scansEntered } from "../photos/entering.js";
import { explain } from "../problems.js";
import { addressOf, shownGame } from "../routes.js";
import { state, update } from "../state.js";
import { closeCamera, mayGoLive, openCamera, takeFrame } from "./camera.js";
/** @import { FoundScan, Frame, Game, InView, ReadSheet } from "../types.js" */

/**
 * @typedef {object} Paper
 * @property {string} [sheet] Its id, once it is in the game.
 * @property {ReadSheet[]} views
 * @property {FoundScan} [spare]
 * @property {string | null} [player]
 */

/** While nothing in view needs another look. It spares the battery. */
const REST_MS = 250;
const RETRY_MS = 2000;
const MOST_UNSETTLED = 24;

/** @type {Paper[]} */
let papers = [];
let running = false;

const isLive = () => state.screen === "live";
/** @param {number} time */
const rest = (time) => new Promise((wake) => setTimeout(wake, time));

/** Starts and stops the camera as the screen and the page come and go. */
export function followCamera() {
  if (isLive() && !mayGoLive()) return leave();
  if (!isLive() || document.hidden) return void closeCamera();
  openCamera(() => update({ cameraRefused: true }));
  if (!running) run(shownGame().id);
}

function leave() {
  closeCamera();
  addEventListener("hashchange", () => update({ problem: t.noCamera }), { once: true });
  location.replace(addressOf(shownGame()));
}

/** @param {string} id The game's. */
async function run(id) {
  running = true;
  for (let game; isLive() && (game = gameIn(state.log, id)) && game === shownGame();) {
    const frame = await takeFrame();
    try {
      const busy = frame && (await look(game, frame));
      if (!busy) await rest(REST_MS);
    } catch (error) {
      update({ inView: [], problem: explain(error) });
      await rest(RETRY_MS);
    }
  }
  // A paper that never settled is not lost: it comes with its questions.
  const unsettled = papers.filter(({ sheet }) => !sheet);
  papers = [];
  for (const paper of unsettled) if (paper.spare) await enter(id, paper, paper.spare);
  running = false;
  update({ inView: [] });
}

/**
 * Tells whether a paper in view needs another look.
 * @param {Game} game
 * @param {Frame} frame
 */
async function look(game, frame) {
  const sheets = game.sheets.filter(({ scans }) => scans.length);
  papers = [
    ...sheets.map(({ id }) => papers.find(({ sheet }) => sheet === id) ?? { sheet: id, views: [] }),
    ...papers.filter(({ sheet }) => !sheet).slice(-MOST_UNSETTLED),
  ];
  const known = papers.map(({ views }, n) => ({
    views,
    scans: sheets[n]?.scans.map(({ record }) => record) ?? [],
  }));
  const { language, lockAfter } = judgeRequest(game);
  const named = game.sheets.map(({ player }) => ({ player }));
  const request = { language, lockAfter, sheets: named, players: state.log.players, papers: known };
  const found = await scorer.frame(frame, request);
  /** @type {InView[]} */
  const inView = [];
  for (const { paper: n, views, news, spare, player, ...seen } of found.sheets) {
    const paper = papers[n ?? -1] ?? { views: [] };
    if (views && !papers.includes(paper)) papers.push(paper);
    Object.assign(paper, views && { views }, spare && { spare }, player && { player });
    if (news) await enter(game.id, paper, news);
    inView.push({ ...seen, sheet: paper.sheet });
  }
  update({ inView });
  return inView.some(({ hint }) => hint);
}

/**
 * @param {string} id The game's.
 * @param {Paper} paper
 * @param {FoundScan} scan
 */
async function enter(id, paper, scan) {
  let added = paper.sheet;
  /** @param {Game} game */
  const edit = (game) => {
    const n = game.sheets.findIndex((sheet) => sheet.id === paper.sheet);
    const free = game.sheets.every((sheet) => sheet.player !== paper.player);
    const player = (free && paper.player) || null;
    const match = {
      scan,
      n: 0,
      paper: n < 0 ? null : n,
      repeats: false,
      changesMarks: true,
      player,
    };
    const { changes, pictures, ...entered } = scansEntered(
      game,
      { id: newId(), taken: Date.now() },
      [match],
    );
    added = entered.added[0] ?? added;
    const label = n < 0 ? t.added(1, titleOf(state.log, game)) : t.seenAgain(1);
    return { label, changes, from: { pictures } };
  };
  if (await reporting(changeGame(id, edit))) Object.assign(paper, { sheet: added, views: [] });
  askToKeep();
}
