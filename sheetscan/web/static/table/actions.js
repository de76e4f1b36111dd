// What the people at the table can do to games, sheets and players.
import { changeGame, changeLog, reporting } from "./changes.js";
import { bytesOf, download } from "./files.js";
import { isPlayed, knownAs, nameOf, newGame, newSheet, now, titleOf } from "./games.js";
import { judgeRequest, loadSetup, scorer } from "./judging.js";
import { explain, Problem } from "./problems.js";
import { state, update } from "./state.js";
import { t } from "../shared/words.js";
/** @import { Box } from "../shared/sheet/types.js" */
/** @import { Game, Picture, Sheet } from "./types.js" */

/**
 * @param {Game} game
 * @param {Sheet} sheet
 * @param {string} what
 * @param {(sheet: Sheet) => Partial<Sheet>} edit
 */
export function changeSheet(game, sheet, what, edit) {
  /** @param {Game} latest */
  const edited = ({ sheets }) => ({
    sheets: sheets.map((each) => (each.id === sheet.id ? { ...each, ...edit(each) } : each)),
  });
  return reporting(changeGame(game.id, `${nameOf(game, sheet)}: ${what}`, edited));
}

/**
 * A box that is set back to what was read is no longer a corrected one.
 * @param {Game} game
 * @param {Sheet} sheet
 * @param {Box} box
 * @param {boolean | null} crossed Null takes the answer back.
 */
export function answerBox(game, sheet, box, crossed) {
  const what = crossed === null ? t.takenBack(box.name) : t.boxIs(box.name, crossed);
  return changeSheet(game, sheet, what, ({ answers }) => {
    const others = Object.fromEntries(Object.entries(answers).filter(([id]) => id !== box.id));
    const asRead = crossed === null || crossed === box.read;
    return { answers: asRead ? others : { ...answers, [box.id]: crossed } };
  });
}

/**
 * @param {Game} game
 * @param {Sheet} sheet
 * @param {string[]} boxes
 * @param {boolean} stands
 */
export function letStand(game, sheet, boxes, stands) {
  return changeSheet(game, sheet, stands ? t.leftStanding : t.notLeftStanding, ({ standing }) => ({
    standing: [...standing.filter((box) => !boxes.includes(box)), ...(stands ? boxes : [])],
  }));
}

/**
 * Two named sheets swap their players, if the name is the other one's.
 * @param {Game} game
 * @param {Sheet} sheet
 * @param {string} typed
 */
export function nameSheet(game, sheet, typed) {
  const name = knownAs(state.log.players, typed);
  /** @param {Game} latest */
  const edit = ({ sheets }) => {
    const former = sheets.find((each) => each.id === sheet.id)?.player ?? null;
    if (!former && sheets.some((each) => each.player === name)) throw new Problem("name-taken");
    return {
      sheets: sheets.map((each) => {
        if (each.id === sheet.id) return { ...each, player: name };
        return each.player === name ? { ...each, player: former } : each;
      }),
    };
  };
  return reporting(changeGame(game.id, t.renamed(nameOf(game, sheet), name), edit));
}

/**
 * @param {Game} game
 * @param {Sheet} sheet
 */
export const removeSheet = (game, sheet) =>
  reporting(
    changeGame(game.id, t.removed(nameOf(game, sheet)), ({ sheets }) => ({
      sheets: sheets.filter((each) => each.id !== sheet.id),
    })),
  );

/**
 * @param {Game} game
 * @param {string} picture
 */
export const dismissUnread = (game, picture) =>
  reporting(
    changeGame(game.id, t.dismissed, ({ unread }) => ({
      unread: unread.filter((each) => each !== picture),
    })),
  );

/**
 * The game's fields once these sheets have joined it.
 * @param {Game} game
 * @param {Sheet[]} added
 * @returns {Partial<Game>}
 */
export function joined(game, added) {
  const sheets = [...game.sheets, ...added];
  if (sheets.length > (state.setup?.mostSheets ?? Infinity)) throw new Problem("too-many-sheets");
  return { sheets, played: isPlayed(game) || game.id !== state.log.current ? game.played : now() };
}

/**
 * @param {Game} game
 * @param {string} [unread] The picture of the unread sheet that this one stands for.
 */
export async function enterByHand(game, unread) {
  const sheet = newSheet();
  /** @param {Game} latest */
  const edit = (latest) => ({
    ...joined(latest, [sheet]),
    unread: latest.unread.filter((each) => each !== unread),
  });
  const change = loadSetup().then(() => changeGame(game.id, t.enteredByHand, edit));
  if (await reporting(change)) location.hash = `sheet/${sheet.id}`;
}

/**
 * @param {Game} game
 * @param {string} label
 * @param {Partial<Game>} fields
 */
export const setRules = (game, label, fields) =>
  reporting(changeGame(game.id, label, () => fields));

/** @param {Game} finished */
export async function nextGame(finished) {
  await reporting(
    changeLog((log) => {
      if (log.current !== finished.id) return null;
      const game = newGame(log.games.find((each) => each.id === finished.id));
      const next = { ...log, games: [...log.games, game], current: game.id };
      return { label: t.gameKept(titleOf(log, finished)), log: next };
    }),
  );
  location.hash = "game";
  scrollTo(0, 0);
}

/** @param {Game} game */
export async function deleteGame(game) {
  await reporting(
    changeLog((log) => {
      const games = log.games.filter((each) => each.id !== game.id);
      const label = t.removed(titleOf(log, game));
      if (game.id !== log.current) return { label, log: { ...log, games } };
      const empty = newGame(game);
      return { label, log: { ...log, games: [...games, empty], current: empty.id } };
    }),
  );
  location.replace("#evening");
}

/**
 * In every game. A name that is already another player's makes the two one player.
 * @param {string} player
 * @param {string} typed
 */
export const renamePlayer = (player, typed) =>
  reporting(
    changeLog((log) => {
      const others = log.players.filter((each) => each !== player);
      const name = knownAs(others, typed);
      if (name === player) return null;
      /** @param {string | null} each */
      const renamed = (each) => (each === player ? name : each);
      const games = log.games.map((game) => {
        const names = game.sheets.map((sheet) => sheet.player);
        if (!names.includes(player)) return game;
        if (names.includes(name)) throw new Problem("played-together");
        const sheets = game.sheets.map((sheet) => ({ ...sheet, player: renamed(sheet.player) }));
        return { ...game, sheets, changed: now() };
      });
      const players = [...new Set(log.players.map((each) => (each === player ? name : each)))];
      return { label: t.renamed(player, name), log: { ...log, games, players } };
    }),
  );

/** @param {string} player */
export const forgetPlayer = (player) =>
  reporting(
    changeLog((log) => ({
      label: t.removed(player),
      log: { ...log, players: log.players.filter((each) => each !== player) },
    })),
  );

/**
 * @param {Game} game
 * @param {Sheet} sheet
 * @param {Picture} picture
 */
export async function saveCase(game, sheet, { jpeg }) {
  try {
    const request = { ...judgeRequest(game), sheet: game.sheets.indexOf(sheet), jpeg };
    const { name, data } = await scorer.call("case", request);
    download(new File([bytesOf(data)], name));
    update({ problem: null, notice: t.saved(name) });
  } catch (error) {
    update({ problem: explain(error) });
  }
}
