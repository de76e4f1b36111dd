// Talking to the server: asking, keeping up to date, and deciding.
import { language } from "../shared/words.js";
import { isOrganiser, say, state, update } from "./state.js";
/** @import { Answers, Outcome } from "./types.js" */

export const offline = () =>
  say("No connection to sheetscan. Is it running, and are you on its network?");
const TIMEOUT_MS = 60_000;

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function request(path, options) {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const headers = { "Accept-Language": language, ...options.headers };
  const response = await fetch(`../page/${path}`, { ...options, headers, signal }).catch(() => {
    throw new Error(offline());
  });
  if (response.ok || response.status === 304) return response;
  const answer = await response.json().catch(() => null);
  throw new Error(answer?.error?.message ?? say("sheetscan could not do that."));
}

/**
 * @param {string} path
 * @param {object} [body] Sent as JSON, unless it is a FormData.
 */
export async function call(path, body) {
  /** @type {Record<string, string>} */
  const headers = {
    "X-Referee": encodeURIComponent(localStorage.getItem("referee") ?? ""),
    "X-Reason": encodeURIComponent(state.reason),
  };
  const isForm = body instanceof FormData;
  if (!isForm) headers["Content-Type"] = "application/json";
  const sending = { method: "POST", headers, body: isForm ? body : JSON.stringify(body) };
  return (await request(path, body ? sending : {})).json();
}

let refreshing = Promise.resolve();

/** Catches up with the event. Calls take turns, so that no older answer replaces a newer one. */
export function refresh() {
  refreshing = refreshing.then(catchUp).catch((error) => update({ offline: error.message }));
  return refreshing;
}

async function catchUp() {
  if (!state.setup.role) state.setup = await call("setup");
  const response = await request("standings", { headers: { "If-None-Match": state.revision } });
  if (response.status !== 304) {
    const [event, review] = await Promise.all([
      response.json(),
      isOrganiser() ? call("review") : state.review,
    ]);
    update({ event, review, revision: response.headers.get("ETag") ?? "", offline: "" });
  } else if (state.offline) update({ offline: "" });
  if (state.message?.text === offline()) {
    complain(
      say("The connection is back. Your last step may be lost: check, and do it again if so."),
    );
  }
}

/** @typedef {{version: string, used?: number, value?: unknown, error?: string}} Answer */
/** @type {Map<string, Answer & {loading?: Promise<void>}>} The longest unused first. */
const answers = new Map();
const MOST_KEPT = 60;
const IN_USE_MS = 60_000;

/**
 * The latest answer to a question, which is asked again whenever `version` changes.
 * @template {keyof Answers} Kind
 * @param {Kind} _kind
 * @param {string} path
 * @param {string} [version]
 * @returns {{value?: Answers[Kind], error?: string}} Neither, until the first answer has come.
 */
export function fetched(_kind, path, version = state.revision) {
  const kept = answers.get(path) ?? { version: "" };
  answers.delete(path);
  answers.set(path, Object.assign(kept, { used: Date.now() }));
  const [[oldest, { used = 0 }]] = answers;
  if (answers.size > MOST_KEPT && Date.now() - used > IN_USE_MS) answers.delete(oldest);
  if (kept.version !== version && !state.offline) {
    kept.version = version;
    kept.loading = call(path)
      .then(
        (value) => ({ value, error: undefined }),
        (error) => {
          if (error.message !== offline()) return { value: undefined, error: error.message };
          state.offline = offline();
          return { version: "" };
        },
      )
      .then((answer) => {
        if (kept.version === version) Object.assign(kept, answer);
        update();
      });
  }
  return /** @type {{value?: Answers[Kind]}} */ (kept);
}

/** @param {number} number */
export const sheetNumbered = (number) => fetched("sheet", `sheets/${number}`);

/**
 * Sends one change, and says what came of it. Nothing else is taken until its result is shown.
 * @param {string} path
 * @param {object} body
 * @returns {Promise<Outcome | null>} The answer, or null if it failed.
 */
export async function decide(path, body) {
  if (state.busy) return null;
  update({ busy: true, message: null });
  let answer = null;
  try {
    answer = /** @type {Outcome} */ (await call(path, body));
    const { decisions: undo = [], notes } = answer;
    const text = notes.map((line) => line.replace(/(?<![.!?])$/, ".")).join(" ");
    const steps = undo.length ? [...state.steps, undo] : state.steps;
    update({ message: text ? { text, undo } : null, steps, reason: "" });
  } catch (error) {
    complain(error);
  }
  await refresh();
  await Promise.all([...answers.values()].map(({ loading }) => loading));
  update({ busy: false });
  return answer;
}

let saving = Promise.resolve();

/**
 * Options are saved as their fields are left. The tap that leaves one must still count, so unlike
 * `decide` this holds nothing back.
 * @param {object} changes
 */
export function saveOptions(changes) {
  saving = saving.then(async () => {
    await call("options", changes).then(
      () => update({ message: { text: say("The options are saved.") } }),
      complain,
    );
    await refresh();
  });
}

/** @param {unknown} error */
export function complain(error) {
  const text = error instanceof Error ? error.message : String(error);
  update({ message: { text, failed: true } });
}

/** Other people's steps are undone from the log. */
export function ownLatestStep() {
  const standing = new Set(state.review.log.filter((each) => !each.undone_by).map(({ id }) => id));
  const steps = state.steps.map((step) => step.filter((id) => standing.has(id)));
  return steps.filter((step) => step.length).at(-1);
}

/** @param {number[]} decisions */
export async function undo(decisions) {
  const answer = await decide("undo", { decisions });
  if (answer?.sheet) update({ drafts: { ...state.drafts, review: { sheet: answer.sheet } } });
}
