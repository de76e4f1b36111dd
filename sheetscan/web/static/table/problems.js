// What can go wrong, and how the page says so.
import { t } from "../shared/words.js";

/** A failure with one of the scorer's error codes, or one of the page's own. */
export class Problem extends Error {
  /**
   * @param {string} code
   * @param {string} [message]
   */
  constructor(code, message = code) {
    super(message);
    this.code = code;
  }

  /** Whether the same thing may work a moment later. */
  get passes() {
    return ["offline", "busy", "not-loaded", "stopped"].includes(this.code);
  }
}

/**
 * Anything unexpected also goes to the console, for whoever reports it.
 * @param {unknown} error
 */
export function asProblem(error) {
  if (error instanceof Problem) return error;
  reportError(error);
  return new Problem("failed");
}

/**
 * In the page's own words: the scorer's messages are English, and meant for the command line.
 * @param {unknown} error
 */
export function explain(error) {
  const texts = /** @type {Record<string, string>} */ (t.problems);
  return texts[asProblem(error).code] ?? texts.failed;
}
