// What waits for the referee, one thing at a time.
import { h } from "../../shared/view.js";
import {
  actions,
  asOptions,
  button,
  card,
  counted,
  field,
  folded,
  form,
  hint,
  linkButton,
  menu,
  numberField,
  playerList,
  playersByName,
} from "../parts/controls.js";
import { asked } from "../parts/question.js";
import { badge } from "../parts/sheet.js";
import { decide, fetched, ownLatestStep, undo } from "../server.js";
import { address, draft, mayDecide, state } from "../state.js";
import { sheetCard } from "./sheet.js";

const MOST_LISTED = 60;

export function reviewScreen() {
  const { waiting, problems, passed_over: passedOver } = state.review;
  const step = mayDecide() && ownLatestStep();
  const count = state.event.waiting;
  return [
    h(
      "div",
      { class: "bar" },
      h(
        "h2",
        {},
        state.event.final
          ? "The event is closed"
          : count
            ? `${count} to review`
            : "Nothing to review",
      ),
      step && button("Undo my last step", () => undo(step), { shortcut: "u" }),
    ),
    waiting.length > 0 && current(waiting),
    mayDecide() && problems.length > 0 && unreadable(problems),
    missing(),
    passedOver.length > 0 &&
      card(
        "Passed over",
        passedOver.map((/** @type {string} */ line) => h("p", {}, line)),
      ),
    h(
      "div",
      { key: "more", class: "card" },
      mayDecide() && anyPlayer(),
      allSheets(),
      actions(linkButton("All decisions", "#log")),
    ),
  ];
}

/**
 * It stays on one sheet until that is settled or skipped, whatever else arrives.
 * @param {number[]} waiting
 */
function current(waiting) {
  const [picked, pick] = draft("review", {});
  const sheet = waiting.includes(picked.sheet) ? picked.sheet : waiting[0];
  state.drafts.review = { sheet };
  const next = waiting[(waiting.indexOf(sheet) + 1) % waiting.length];
  const { value: entry } = fetched(`sheets/${sheet}`);
  const skip = next !== sheet && button("Skip", () => pick({ sheet: next }), { shortcut: "s" });
  return h(
    "div",
    { key: sheet, mounted: () => scrollTo(0, 0) },
    entry && sheetCard(entry, skip, linkButton("Evidence", address("sheet", sheet))),
  );
}

/** @param {any[]} problems */
function unreadable(problems) {
  const [picked, pick] = draft("problem", {});
  const position = Math.max(
    problems.findIndex(({ key }) => key === picked.key),
    0,
  );
  const { key, message, corners, code } = problems[position];
  const next = problems[(position + 1) % problems.length].key;
  const src = `../page/problem?key=${encodeURIComponent(key)}`;
  const content = [
    h("p", {}, message),
    actions(
      button("Dismiss", () => decide("dismiss", { key })),
      next !== key && button("Next", () => pick({ key: next })),
    ),
    (corners.length > 0 || code === "no-sheet") &&
      h("img", { class: "photo", src, alt: "The photo" }),
    hint(
      "Dismiss it if it is no sheet, or once you have a new photo of it or have entered its result.",
    ),
  ];
  return card(
    `Could not be read (${position + 1} of ${problems.length})`,
    asked("problem", key, true, content),
  );
}

function missing() {
  /** @type {any[]} */
  const all = state.event.missing;
  const link = (/** @type {any} */ { player, round, table }) =>
    linkButton(
      `${player}, round ${round}${table ? `, table ${table}` : ""}`,
      address("player", round, player),
    );
  const more = all.length > MOST_LISTED && hint(`And ${all.length - MOST_LISTED} more.`);
  return (
    all.length > 0 &&
    card(
      `${counted(all.length, "sheet")} missing`,
      actions(all.slice(0, MOST_LISTED).map(link)),
      more,
    )
  );
}

function anyPlayer() {
  const open = (/** @type {Record<string, string>} */ { player, round }) =>
    (location.hash = address("player", round, player));
  const player = state.event.has_roster
    ? menu("Player", "player", asOptions(playersByName()))
    : field("Player", "player", { required: true, list: "players" });
  const round = numberField("Round", "round", {
    required: true,
    value: Math.max(state.event.next_round - 1, 1),
  });
  return folded(
    "Enter or adjust a player's result",
    form("Continue", open, player, round),
    playerList(),
  );
}

function allSheets() {
  const [{ search }, pick] = draft("sheets", { search: "" });
  /** @type {any[]} */
  const found = state.review.sheets.filter((/** @type {any} */ each) =>
    `#${each.id} ${each.title} ${each.state}`.toLowerCase().includes(search.toLowerCase()),
  );
  const item = (/** @type {any} */ each) =>
    h(
      "li",
      { key: each.id },
      h(
        "a",
        { class: "bar", href: address("sheet", each.id) },
        `#${each.id} ${each.title}: ${each.total}`,
        badge(each),
      ),
    );
  return folded(
    "All sheets",
    field("Find by name, round or state", "search", {
      oninput: (/** @type {any} */ { target }) => pick({ search: target.value }),
    }),
    h("ul", { class: "list" }, found.slice(0, MOST_LISTED).map(item)),
    found.length > MOST_LISTED && hint(`And ${found.length - MOST_LISTED} more. Type to find one.`),
  );
}
