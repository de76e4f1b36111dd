// Puts what a photo shows into its game: a known paper gets another scan, and a new one a sheet.
import { t } from "../../shared/words.js";
import { joining, removal } from "../actions.js";
import { nameOf, titleOf } from "../games.js";
import { changeGame } from "../history/changes.js";
import { under } from "../history/facts.js";
import { givenTo } from "../history/players.js";
import { judgeRequest, scorer } from "../judging.js";
import { Problem } from "../problems.js";
import { state } from "../state.js";
/** @import { Changes, Found, FoundScan, Game, Match, Picture, StoredPhoto } from "../types.js" */

/**
 * The changes that enter these scans, and their pictures. The ids follow from the photo's, so a
 * photo that two tabs have read is entered once.
 * @param {Game} game
 * @param {{id: string, taken: number}} photo
 * @param {(Match & {scan: FoundScan, n: number})[]} matched
 */
export function scansEntered(game, photo, matched) {
  /** @type {Record<string, Picture>} */
  const pictures = {};
  /** @type {(id: string, read: FoundScan) => object} */
  const stored = (id, { record, picture }) => {
    pictures[id] = picture;
    return { record, picture: id };
  };
  /** @type {Changes} */
  const changes = {};
  const added = [];
  for (const { scan, n, paper, changesMarks, player } of matched) {
    const id = `${photo.id}-${n}`;
    const known = paper === null ? null : game.sheets[paper];
    const aided = scan.aided && { aided: stored(`${id}-aided`, scan.aided) };
    const read = { ...stored(id, scan), ...aided, photo: photo.id, taken: photo.taken };
    Object.assign(changes, under(`scan/${id}`, { sheet: known?.id ?? id, read }));
    if (!known) added.push(id);
    // Nobody has vouched for the new marks.
    else if (changesMarks) changes[`sheet/${known.id}/checked`] = null;
    if (player && !known?.player)
      Object.assign(changes, givenTo(state.log, known?.id ?? id, player));
  }
  return { changes: { ...changes, ...joining(game, added, photo.taken) }, pictures, added };
}

/**
 * Tells whether the photo showed anything new.
 * @param {StoredPhoto} photo
 * @param {Game} target
 * @param {Found} found
 */
export const enter = (photo, target, found) =>
  changeGame(target.id, async (game) => {
    const retaken = game.sheets.findIndex(({ id }) => id === photo.replaces);
    const records = found.sheets.map(({ record }) => record);
    const { players } = state.log;
    const request = {
      ...judgeRequest(game),
      players,
      records,
      retaken: retaken < 0 ? null : retaken,
    };
    const { matches } = await scorer.call("match", request);
    const matched = matches.map((match, n) => ({ ...match, scan: found.sheets[n], n }));
    if (retaken >= 0) return retake(photo, game, retaken, matched);

    const news = matched.filter(({ repeats }) => !repeats);
    const { changes, pictures, added } = scansEntered(game, photo, news);
    const unread = matched.length && !news.length ? [] : found.unread;
    for (const [n, picture] of unread.entries()) {
      pictures[`${photo.id}-unread-${n}`] = picture;
      changes[`unread/${photo.id}-unread-${n}/game`] = game.id;
    }
    if (photo.replaces && game.unread.includes(photo.replaces)) {
      changes[`unread/${photo.replaces}/game`] = null;
    }
    const [fresh, again] = [added.length + unread.length, news.length - added.length];
    const label = [fresh && t.added(fresh, titleOf(state.log, game)), again && t.seenAgain(again)];
    const from = { pictures, photo: photo.id };
    return { label: label.filter(Boolean).join(". "), changes, from };
  });

/**
 * A neighbour's paper in the picture gets its scan too, but none is added as a sheet.
 * @param {StoredPhoto} photo
 * @param {Game} game
 * @param {number} retaken
 * @param {Parameters<typeof scansEntered>[2]} matched
 */
function retake(photo, game, retaken, matched) {
  const old = game.sheets[retaken];
  const replaced = !matched.some(({ paper }) => paper === retaken);
  const strangers = matched.filter(({ paper }) => paper === null);
  if (replaced) {
    if (!matched.length) throw new Problem("no-sheet");
    if (strangers.length !== 1) throw new Problem("not-in-photo");
    if (old.scans.length && !photo.overrules) throw new Problem("other-paper");
  }
  const news = matched.filter(({ paper, repeats }) => !repeats && (replaced || paper !== null));
  const { changes, pictures, added } = scansEntered(game, photo, news);
  if (replaced) {
    const place = {
      [`sheet/${added[0]}/added`]: state.log.facts.get(`sheet/${old.id}/added`)?.[1],
    };
    const player = old.player && givenTo(state.log, added[0], old.player);
    Object.assign(changes, removal(old), place, player);
  }
  return { label: t.retaken(nameOf(game, old)), changes, from: { pictures, photo: photo.id } };
}
