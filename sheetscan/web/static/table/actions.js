// What the people at the table can do to games, sheets and players.
import { t } from "../shared/words.js";
import { bytesOf, download } from "./files.js";
import { eveningOf, isPlayed, nameOf, newGame, newId, titleOf } from "./games.js";
import { changeGame, changeLog, reporting } from "./history/changes.js";
import { under } from "./history/facts.js";
import { givenTo, idsOf, knownAs } from "./history/players.js";
import { judgeRequest, loadSetup, scorer } from "./judging.js";
import { explain, Problem } from "./problems.js";
import { state, update } from "./state.js";
/** @import { Box } from "../shared/sheet/types.js" */
/** @import { Changes, Game, Picture, Scan, Sheet } from "./types.js" */

/** @type {(game: Game, label: string, changes: Changes) => Promise<boolean>} */
const change = (game, label, changes) => reporting(changeGame(game.id, () => ({ label, changes })));

/** @type {(keys: string[], value: unknown) => Changes} */
const setAll = (keys, value) => Object.fromEntries(keys.map((key) => [key, value]));

/** @type {(game: Game, sheet: Sheet, what: string, fields: Changes) => Promise<boolean>} */
export const changeSheet = (game, sheet, what, fields) =>
  change(game, `${nameOf(game, sheet)}: ${what}`, under(`sheet/${sheet.id}`, fields));

/** @type {(game: Game, label: string, fields: Changes) => Promise<boolean>} */
export const setRules = (game, label, fields) =>
  change(game, label, under(`game/${game.id}`, fields));

/**
 * A box that is set back to what was read is no longer a corrected one.
 * @param {Game} game
 * @param {Sheet} sheet
 * @param {Box} box
 * @param {boolean | null} crossed Null takes the answer back.
 */
export function answerBox(game, sheet, box, crossed) {
  const what = crossed === null ? t.takenBack(box.name) : t.boxIs(box.name, crossed);
  const answer = crossed === box.read ? null : crossed;
  return changeSheet(game, sheet, what, { [`answers/${box.id}`]: answer });
}

/** @type {(game: Game, sheet: Sheet, boxes: string[], stands: boolean) => Promise<boolean>} */
export function letStand(game, sheet, boxes, stands) {
  const what = stands ? t.leftStanding : t.notLeftStanding;
  return changeSheet(game, sheet, what, under("standing", setAll(boxes, stands || null)));
}

/**
 * Two named sheets swap their players, if the name is the other one's.
 * @param {Game} game
 * @param {Sheet | null} named Null for the first sheet that has no name when its turn comes.
 * @param {string} typed
 */
export function nameSheet(game, named, typed) {
  /** @param {Game} latest */
  const edit = (latest) => {
    const { log } = state;
    const name = knownAs(log.players, typed);
    const sheet = latest.sheets.find(({ id, player }) => (named ? id === named.id : !player));
    const holder = latest.sheets.find(({ player }) => player === name);
    if (!sheet) throw new Problem("all-named");
    if (holder && !sheet.player) throw new Problem("name-taken");
    const swapped = holder && givenTo(log, holder.id, sheet.player);
    const changes = { ...swapped, ...givenTo(log, sheet.id, name) };
    return { label: t.renamed(nameOf(latest, sheet), name), changes };
  };
  return reporting(changeGame(game.id, edit));
}

/** @param {Sheet} sheet */
export const removal = (sheet) =>
  setAll(
    sheet.ids.map((id) => `sheet/${id}/removed`),
    true,
  );

/** @type {(game: Game, sheet: Sheet) => Promise<boolean>} */
export const removeSheet = (game, sheet) =>
  change(game, t.removed(nameOf(game, sheet)), removal(sheet));

/** @type {(game: Game, picture: string) => Promise<boolean>} */
export const dismissUnread = (game, picture) =>
  change(game, t.dismissed, { [`unread/${picture}/game`]: null });

/**
 * @param {Game} game
 * @param {string[]} ids Of new sheets.
 * @returns {Changes}
 */
export function joining(game, ids, time = Date.now()) {
  const count = game.sheets.length + ids.length;
  if (count > (state.setup?.mostSheets ?? Infinity)) throw new Problem("too-many-sheets");
  const begins = !isPlayed(game) && game.id === state.log.current;
  const last = game.sheets.map(({ id }) => state.log.facts.get(`sheet/${id}/added`)?.[1] ?? 0);
  const first = Math.max(-1, ...last) + 1;
  return Object.assign(
    begins ? { [`game/${game.id}/played`]: new Date(time).toISOString() } : {},
    ...ids.map((id, n) => under(`sheet/${id}`, { game: game.id, added: first + n })),
  );
}

/**
 * Two sheets are photos of one paper. What was said about either holds, and `kept` comes first.
 * @param {Game} game
 * @param {Sheet} kept
 * @param {Sheet} other
 */
export function joinSheets(game, kept, other) {
  const said = {
    ...under("answers", { ...other.answers, ...kept.answers }),
    ...under("standing", setAll(other.standing, true)),
    reading: kept.reading ?? other.reading,
    letter: kept.letter ?? other.letter,
    checked: null,
  };
  return change(game, t.joined(nameOf(game, kept), nameOf(game, other)), {
    ...Object.fromEntries(other.scans.map(({ id }) => [`scan/${id}/sheet`, kept.id])),
    ...under(`sheet/${kept.id}`, said),
    ...givenTo(state.log, kept.id, kept.player ?? other.player),
    ...removal(other),
  });
}

/** @type {(game: Game, sheet: Sheet, other: Sheet) => Promise<boolean>} */
export const keepApart = (game, sheet, other) =>
  changeSheet(game, sheet, t.anotherPaper, { [`unlike/${other.id}`]: true });

/**
 * One of a sheet's photos shows another paper.
 * @param {Game} game
 * @param {Sheet} sheet
 * @param {Scan} scan
 */
export function splitOff(game, sheet, scan) {
  const id = newId();
  /** @param {Game} latest */
  const edit = (latest) => ({
    label: `${nameOf(game, sheet)}: ${t.splitOff}`,
    changes: {
      ...joining(latest, [id]),
      [`scan/${scan.id}/sheet`]: id,
      [`sheet/${id}/unlike/${sheet.id}`]: true,
      [`sheet/${sheet.id}/checked`]: null,
    },
  });
  return reporting(changeGame(game.id, edit));
}

/**
 * The sheet is a draft, which counts from its first cross or its name on.
 * @param {Game} game
 * @param {string} [unread] The picture of the unread sheet that this one stands for.
 */
export async function enterByHand(game, unread) {
  const id = newId();
  const edit = () => ({
    changes: {
      ...joining(game, [id]),
      [`sheet/${id}/draft`]: true,
      ...(unread && { [`unread/${unread}/sheet`]: id }),
    },
  });
  if (await reporting(loadSetup().then(() => changeLog(edit)))) location.hash = `sheet/${id}`;
}

/** @param {Game} finished */
export async function nextGame(finished) {
  await reporting(
    changeLog((log) => {
      const game = log.games.find(({ id }) => id === finished.id);
      if (!game || game.id !== log.current) return null;
      return { label: t.gameKept(titleOf(log, game)), changes: newGame(game) };
    }),
  );
  location.hash = "game";
  scrollTo(0, 0);
}

/** @param {Game} last The evening's last game. */
export async function endEvening(last) {
  const changes = { [`game/${last.id}/ends`]: true, ...newGame({ ...last, ends: true }) };
  await reporting(changeLog(() => ({ label: t.eveningEnded, changes })));
  location.replace(`#evening/${last.id}`);
}

/** @param {Game} game */
export async function deleteGame(game) {
  await reporting(
    changeLog((log) => {
      const evening = eveningOf(log, game.id);
      const before = game.ends && evening.at(-2);
      const changes = {
        ...Object.fromEntries(game.ids.map((id) => [`game/${id}/deleted`, true])),
        ...(before && { [`game/${before.id}/ends`]: true }),
        ...(game.id === log.current && newGame(game)),
      };
      return { label: t.removed(titleOf(log, game)), changes };
    }),
  );
  location.replace("#evening");
}

/** @param {Game} game One that was taken for the same as another phone's. */
export function countBoth(game) {
  const changes = Object.fromEntries(game.ids.slice(1).map((id) => [`game/${id}/apart`, true]));
  return reporting(changeLog(() => ({ label: t.countBoth, changes })));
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
      const tables = log.games.map((game) => game.sheets.map((sheet) => sheet.player));
      if (tables.some((names) => names.includes(player) && names.includes(name))) {
        throw new Problem("played-together");
      }
      const changes = under("name", setAll(idsOf(log, player), name));
      return { label: t.renamed(player, name), changes };
    }),
  );

/** @param {string} player */
export const forgetPlayer = (player) =>
  reporting(
    changeLog((log) => ({
      label: t.removed(player),
      changes: under("listed", setAll(idsOf(log, player), null)),
    })),
  );

/** @type {(game: Game, sheet: Sheet, picture: Picture) => Promise<void>} */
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
