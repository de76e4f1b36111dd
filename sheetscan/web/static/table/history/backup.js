// The whole history as one file, out and in. docs/formats.md describes it.
import { t } from "../../shared/words.js";
import { download, fileField } from "../files.js";
import { isPlayed, now } from "../games.js";
import { Problem } from "../problems.js";
import { state, update } from "../state.js";
import { reporting, rescoreMerged, resume, takeIn } from "./changes.js";
import { isFact, isNews } from "./facts.js";
import { factsOfFormat1 } from "./format_1.js";
import { FORMAT } from "./storage.js";
/** @import { Fact } from "../types.js" */

const KIND = "sheetscan history";
const MOST_BYTES = 200_000_000;
const OF_THIS_DEVICE = ["current", "device"];

/** @type {HTMLInputElement} */
let field;

export function listenForHistories() {
  field = fileField("history-file", ([file]) => reporting(importHistory(file)));
  field.accept = ".json,application/json";
}

export const askForHistory = () => field.click();

export function historyFile() {
  const facts = [...state.facts.values()].filter(([key]) => !OF_THIS_DEVICE.includes(key));
  const text = JSON.stringify({ kind: KIND, format: FORMAT, facts });
  return new File([text], `sheetscan-${now().slice(0, 10)}.json`, { type: "application/json" });
}

export async function exportHistory() {
  if (state.unopened) await resume();
  const count = state.log.games.filter(isPlayed).length;
  const problem = state.unopened && t.exportedInPart(count);
  if (!count) return update({ problem: state.unopened ?? t.nothingToExport });
  const file = historyFile();
  download(file);
  update({ problem, notice: `${t.saved(file.name)} (${t.games(count)})` });
}

/**
 * @param {any} history
 * @returns {Fact[]}
 */
function factsIn(history) {
  if (history?.kind !== KIND) throw new Problem("not-a-history");
  if (history.format > FORMAT) throw new Problem("newer-file");
  try {
    const facts = history.format === 1 ? factsOfFormat1(history) : history.facts;
    if (facts.every(isFact)) return facts;
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
  }
  throw new Problem("damaged-history");
}

/** @param {Blob} file */
export async function importHistory(file) {
  const json = file.size < MOST_BYTES ? new Response(file).json() : Promise.resolve(null);
  const news = factsIn(await json.catch(() => null)).filter((fact) => isNews(fact, state.facts));
  const count = await takeIn(news);
  update({ problem: null, notice: count ? t.imported(count) : t.nothingNew });
  await rescoreMerged();
  askToKeep();
}

/** A browser that agrees does not clear the history when it runs short of space. */
export async function askToKeep() {
  if (!state.persistent) update({ persistent: (await navigator.storage?.persist?.()) ?? false });
}
