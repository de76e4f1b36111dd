// A player's id is the name that they were first given, so that two phones agree on it.
/** @import { Changes, Log } from "../types.js" */

/**
 * A typed name as it is already known, whatever its capitals and spaces; else tidied up.
 * @param {string[]} players
 * @param {string} typed
 */
export function knownAs(players, typed) {
  const name = typed.normalize().trim().replace(/\s+/g, " ");
  return players.find((player) => player.toLowerCase() === name.toLowerCase()) ?? name;
}

/**
 * Several, if one player was renamed to another's name.
 * @param {Log} log
 * @param {string} name
 */
export const idsOf = (log, name) =>
  [...log.names].flatMap(([id, known]) => (known === name ? [id] : []));

/**
 * @param {Log} log
 * @param {string} sheet Its id.
 * @param {string | null} name
 * @returns {Changes}
 */
export function givenTo(log, sheet, name) {
  if (name === null) return { [`sheet/${sheet}/player`]: null };
  // A line break parts the name from what tells this player from a renamed one.
  const [id = log.facts.get(`name/${name}`)?.[1] ? `${name}\n${sheet}` : name] = idsOf(log, name);
  return { [`sheet/${sheet}/player`]: id, [`listed/${id}`]: true };
}
