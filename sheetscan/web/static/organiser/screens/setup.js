// The players, the options, and the link for phones.
import { h } from "../../shared/view.js";
import { t } from "../../shared/words.js";
import {
  actions,
  button,
  card,
  field,
  fileButton,
  folded,
  hint,
  linkButton,
  menu,
  numberField,
  numberIn,
} from "../parts/controls.js";
import { rosterCard } from "../parts/roster.js";
import { decide, fetched, saveOptions } from "../server.js";
import { draft, say, state } from "../state.js";

const ROUNDS_TO_OFFER = 5;

export function setupScreen() {
  if (state.event.final) {
    return card(
      say("The event is closed"),
      hint(say("Reopen it under Standings to change anything.")),
    );
  }
  return [
    rosterCard(),
    optionsCard(),
    phonesCard(),
    state.event.players.length > 0 &&
      actions(linkButton(say("On to the rounds"), "#rounds", { class: "button main" })),
  ];
}

function optionsCard() {
  const { settings } = state.review;
  const hasTemplate = settings.template;
  const onchange = (
    /** @type {{target: HTMLInputElement, currentTarget: Element}} */ { target, currentTarget },
  ) => {
    if (!target.name || !target.reportValidity()) return;
    /** @param {string} start */
    const menus = (start) =>
      [...currentTarget.querySelectorAll("select")].filter(({ name }) => name.startsWith(start));
    if (target.name.startsWith("variant ")) {
      const picked = menus("variant ").map(({ name, value }) => [name.split(" ")[1], value]);
      saveOptions({ variants: { ...settings.variants, ...Object.fromEntries(picked) } });
    } else if (target.name.startsWith("tie ")) {
      saveOptions({ tie_breaks: [...new Set(menus("tie ").flatMap(({ value }) => value || []))] });
    } else {
      const value = target.type === "number" ? numberIn(target.value) : target.value;
      saveOptions({ [target.name]: value });
    }
  };
  /** @type {[string, string][]} */
  const variants = Object.entries(state.setup.variants).map(([key, { name }]) => [key, name]);
  /** @type {(label: string, round: string | number, usual: string) => import("../../shared/view.js").Child} */
  const variantMenu = (label, round, usual) =>
    menu(label, `variant ${round}`, [["auto", usual], ...variants], {
      start: settings.variants[round] ?? "auto",
    });
  const count = Math.max(settings.rounds ?? ROUNDS_TO_OFFER, state.event.next_round) + 1;
  const byRound = Array.from({ length: count }, (_, n) =>
    variantMenu(say("Round {n}", { n: n + 1 }), n + 1, say("As above")),
  );
  /** @type {[string, string][]} */
  const tieBreaks = [
    ["", say("They share the rank")],
    ["total", say("The total score decides")],
    ["place-points", say("Place points decide")],
    ["wins", say("Most wins")],
    ["best-game", say("The best single game")],
    ["head-to-head", say("Their games against each other")],
    ["last-round", say("The last round")],
  ];
  const chain = [...settings.tie_breaks, ""].map((start, n) =>
    menu(n ? say("If they still tie") : say("If players tie"), `tie ${n}`, tieBreaks, { start }),
  );
  const sendTemplate = async (/** @type {File[]} */ [file]) =>
    decide("options", { template: await file.text() });
  return card(
    say("Options"),
    hint(say("Each change is saved at once.")),
    h(
      "div",
      { class: "fields", onchange },
      h(
        "div",
        { class: "whole" },
        field(say("Title"), "title", {
          value: settings.title,
          placeholder: state.event.title,
          maxlength: 120,
        }),
      ),
      numberField(say("Rounds before a final"), "rounds", {
        value: settings.rounds,
        placeholder: say("open"),
      }),
      numberField(say("Players per table"), "table_size", {
        value: settings.table_size,
        min: 2,
        max: 5,
        required: true,
      }),
      h(
        "div",
        { class: "whole" },
        field(say("Place points"), "placings", {
          value: settings.placings.join("-"),
          placeholder: say("none"),
        }),
        hint(
          say(
            "Leave it empty to rank by total score. With 5-3-2-1, a table's winner earns 5 place points, the second 3, and so on, and players are ranked by those.",
          ),
        ),
        chain,
        folded(
          say("Variants and house rule"),
          variantMenu(say("Variant"), "all", say("Print classic sheets, and recognise any")),
          h("div", { class: "fields" }, byRound),
          numberField(t.lockAfter, "lock_after", {
            value: settings.lock_after,
            min: 0,
            placeholder: t.asRulesSay,
          }),
          actions(
            fileButton(
              hasTemplate ? say("Use another template") : say("Use a learned template"),
              sendTemplate,
              { accept: ".json" },
            ),
            hasTemplate &&
              button(say("Use no template"), () => decide("options", { template: null })),
          ),
        ),
      ),
    ),
  );
}

function phonesCard() {
  const invitations = fetched("invitations", "invitations", "once").value;
  if (!invitations?.length) {
    const advice = say(
      "Only this computer can open this page. To let the players' phones in, start sheetscan again and add this option:",
    );
    return invitations && card(say("Phones"), hint(advice, " ", h("code", {}, "--lan")));
  }
  const [{ shown }, pick] = draft("invitation", { shown: 0 });
  const { link, code } = invitations[shown];
  return card(
    say("Phones"),
    hint(say("Players on this network scan this code to hand in sheets and see the standings.")),
    h("img", { class: "code", src: code, alt: say("QR code of the players' link") }),
    hint(link),
    invitations.length > 1 &&
      actions(
        button(say("Phones cannot connect? Try another address"), () =>
          pick({ shown: (shown + 1) % invitations.length }),
        ),
      ),
  );
}
