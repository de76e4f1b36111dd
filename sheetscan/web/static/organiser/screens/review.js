// What waits for the referee, one thing at a time.
import { h } from "../../shared/view.js";
import {
  actions,
  asOptions,
  button,
  card,
  field,
  folded,
  form,
  hint,
  linkButton,
  menu,
  numberField,
  paragraphs,
  playerList,
  playersByName,
  sheetsMissing,
} from "../parts/controls.js";
import { onceSeen } from "../parts/question.js";
import { sheetList, stateOf } from "../parts/sheet.js";
import { decide, ownLatestStep, sheetNumbered, undo } from "../server.js";
import { address, draft, mayDecide, say, state } from "../state.js";
import { sheetCard } from "./sheet.js";
/** @import { Review, Typed, Values } from "../types.js" */

const MOST_LISTED = 60;

export function reviewScreen() {
  const { waiting, problems, unlisted, passed_over: passedOver } = state.review;
  const { final, waiting: n, gone } = state.event;
  const step = mayDecide() && ownLatestStep();
  const title = final
    ? say("The event is closed")
    : n
      ? say("{n} to review", { n })
      : say("Nothing to review");
  return [
    h("div", { class: "bar" }, h("h2", {}, title), [
      step && button(say("Undo my last step"), () => undo(step), { shortcut: "u" }),
    ]),
    gone.length > 1 &&
      card(say("These photos are gone. Their results still count."), hint(gone.join(", ")), [
        actions(button(say("Confirm all these results"), () => decide("confirm", {}))),
      ]),
    waiting.length > 0 && current(waiting),
    mayDecide() && [unlisted.map(leftTheRoster), problems.length > 0 && unreadable(problems)],
    missing(),
    passedOver.length > 0 && card(say("Passed over"), paragraphs(passedOver)),
    h("div", { key: "more", class: "card" }, mayDecide() && anyPlayer(), allSheets(), [
      actions(linkButton(say("All decisions"), "#log")),
    ]),
  ];
}

/**
 * It stays on one sheet until that is settled or skipped, whatever else arrives.
 * @param {number[]} waiting
 */
function current(waiting) {
  const [picked, pick] = draft("review", { sheet: 0 });
  const sheet = waiting.includes(picked.sheet) ? picked.sheet : waiting[0];
  state.drafts.review = { sheet };
  const next = waiting[(waiting.indexOf(sheet) + 1) % waiting.length];
  const { value: entry } = sheetNumbered(sheet);
  const skip =
    next !== sheet && button(say("Skip"), () => pick({ sheet: next }), { shortcut: "s" });
  return h(
    "div",
    { key: sheet, mounted: () => scrollTo(0, 0) },
    entry && sheetCard(entry, skip, linkButton(say("Evidence"), address("sheet", sheet))),
  );
}

/** @param {string} player */
function leftTheRoster(player) {
  const tell = (/** @type {string} */ action) => () =>
    decide("attendance", { action, player, round: state.event.next_round });
  const others = playersByName().filter((other) => !state.review.unlisted.includes(other));
  return card(
    say("{player} has results, and is no longer on the roster.", { player }),
    form(
      say("Rename"),
      (names) => decide("rename", { old: player, ...names }),
      menu(say("The same person as"), "new", asOptions(others)),
    ),
    actions(
      button(say("Has left: keep the results"), tell("withdraw")),
      button(say("Remove from the event"), tell("remove")),
    ),
  );
}

/** @param {Review["problems"]} problems */
function unreadable(problems) {
  const [picked, pick] = draft("problem", { key: "" });
  const position = Math.max(
    problems.findIndex(({ key }) => key === picked.key),
    0,
  );
  const { key, message, pictured } = problems[position];
  const next = problems[(position + 1) % problems.length].key;
  const src = `../page/problem?key=${encodeURIComponent(key)}`;
  const content = [
    h("p", {}, message),
    actions(
      button(say("Dismiss"), () => decide("dismiss", { key })),
      next !== key && button(say("Next"), () => pick({ key: next })),
    ),
    pictured && h("img", { class: "photo", src, alt: say("The photo") }),
    hint(
      say(
        "Dismiss it if it is no sheet, or once you have a new photo of it or have entered its result.",
      ),
    ),
  ];
  const title = say("Could not be read ({n} of {count})", {
    n: position + 1,
    count: problems.length,
  });
  return card(title, onceSeen("problem", key, true, content));
}

/** @param {unknown[]} all */
const andMore = (all) =>
  all.length > MOST_LISTED && hint(say("And {n} more.", { n: all.length - MOST_LISTED }));

function missing() {
  const { missing: all, titles } = state.event;
  const links = all.slice(0, MOST_LISTED).map(({ player, round, table }) => {
    const place = [player, titles[round], table && say("table {n}", { n: table })];
    return linkButton(place.filter(Boolean).join(", "), address("player", round, player));
  });
  return all.length > 0 && card(sheetsMissing(all.length), actions(links), andMore(all));
}

function anyPlayer() {
  const open = (/** @type {Values} */ { player, round }) =>
    (location.hash = address("player", round, player));
  const player = state.event.has_roster
    ? menu(say("Player"), "player", asOptions(playersByName()))
    : field(say("Player"), "player", { required: true, list: "players" });
  const value = Math.max(state.event.next_round - 1, 1);
  const round = numberField(say("Round"), "round", { required: true, value });
  return folded(
    say("Enter or adjust a player's result"),
    form(say("Continue"), open, player, round),
    playerList(),
  );
}

function allSheets() {
  const [{ search }, pick] = draft("sheets", { search: "" });
  const found = state.review.sheets.filter((each) =>
    `#${each.id} ${each.title} ${stateOf(each)}`.toLowerCase().includes(search.toLowerCase()),
  );
  const oninput = (/** @type {Typed} */ { target }) => pick({ search: target.value });
  return folded(
    say("All sheets"),
    field(say("Find by name, round or state"), "search", { oninput }),
    sheetList(found.slice(0, MOST_LISTED)),
    andMore(found),
  );
}
