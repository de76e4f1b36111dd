// The players, the options, and the link for phones.
import { h } from "../../shared/view.js";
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
import { draft, state } from "../state.js";

const ROUNDS_TO_OFFER = 5;

export function setupScreen() {
  if (state.event.final) {
    return card("The event is closed", hint("Reopen it under Standings to change anything."));
  }
  return [
    rosterCard(),
    optionsCard(),
    phonesCard(),
    state.event.players.length > 0 &&
      actions(linkButton("On to the rounds", "#rounds", { class: "button main" })),
  ];
}

function optionsCard() {
  const { settings, has_template: hasTemplate } = state.review;
  const onchange = (/** @type {any} */ { target, currentTarget }) => {
    if (!target.name || !target.reportValidity()) return;
    if (target.name.startsWith("variant ")) {
      const menus = [...currentTarget.querySelectorAll("select[name^=variant]")];
      const picked = Object.fromEntries(
        menus.map(({ name, value }) => [name.split(" ")[1], value]),
      );
      saveOptions({ variants: { ...settings.variants, ...picked } });
    } else {
      const value = target.type === "number" ? numberIn(target.value) : target.value;
      saveOptions({ [target.name]: value });
    }
  };
  /** @type {[string, string][]} */
  const variants = Object.entries(state.setup.variants).map(([key, { name }]) => [key, name]);
  /** @type {(label: string, round: string | number, usual: string) => any} */
  const variantMenu = (label, round, usual) =>
    menu(label, `variant ${round}`, [["auto", usual], ...variants], {
      start: settings.variants[round] ?? "auto",
    });
  const count = Math.max(settings.rounds ?? ROUNDS_TO_OFFER, state.event.next_round) + 1;
  const byRound = Array.from({ length: count }, (_, n) =>
    variantMenu(`Round ${n + 1}`, n + 1, "As above"),
  );
  /** @type {[string, string][]} */
  const tieBreaks = [
    ["none", "They share the rank"],
    ["best-game", "The best single game decides"],
    ["other", "Places at the tables decide (with place points: the total)"],
  ];
  const sendTemplate = async (/** @type {File[]} */ [file]) =>
    decide("options", { template: await file.text() });
  return card(
    "Options",
    hint("Each change is saved at once."),
    h(
      "div",
      { class: "fields", onchange },
      h(
        "div",
        { class: "whole" },
        field("Title", "title", {
          value: settings.title,
          placeholder: state.event.title,
          maxlength: 120,
        }),
      ),
      numberField("Rounds before a final", "rounds", {
        value: settings.rounds,
        placeholder: "open",
      }),
      numberField("Players per table", "table_size", {
        value: settings.table_size,
        min: 2,
        max: 5,
        required: true,
      }),
      h(
        "div",
        { class: "whole" },
        field("Place points", "placings", {
          value: settings.placings.join("-"),
          placeholder: "none",
        }),
        hint(
          "Leave it empty to rank by total score. With 5-3-2-1, a table's winner earns 5 place points, the second 3, and so on, and players are ranked by those.",
        ),
        menu("If players tie", "tie_break", tieBreaks, { start: settings.tie_break }),
        folded(
          "Variants and house rule",
          variantMenu("Variant", "all", "Print classic sheets, and recognise any"),
          h("div", { class: "fields" }, byRound),
          numberField("Crosses needed before a row's last number", "lock_after", {
            value: settings.lock_after,
            min: 0,
            placeholder: "as the rules say",
          }),
          actions(
            fileButton(
              hasTemplate ? "Use another template" : "Use a learned template",
              sendTemplate,
              { accept: ".json" },
            ),
            hasTemplate && button("Use no template", () => decide("options", { template: null })),
          ),
        ),
      ),
    ),
  );
}

function phonesCard() {
  /** @type {{link: string, code: string}[] | undefined} */
  const invitations = fetched("invitations", "once").value;
  if (!invitations?.length) {
    const advice =
      "Only this computer can open this page. To let the players' phones in, start sheetscan again and add this option: ";
    return invitations && card("Phones", hint(advice, h("code", {}, "--lan")));
  }
  const [{ shown }, pick] = draft("invitation", { shown: 0 });
  const { link, code } = invitations[shown];
  return card(
    "Phones",
    hint("Players on this network scan this code to hand in sheets and see the standings."),
    h("img", { class: "code", src: code, alt: "QR code of the players' link" }),
    hint(link),
    invitations.length > 1 &&
      actions(
        button("Phones cannot connect? Try another address", () =>
          pick({ shown: (shown + 1) % invitations.length }),
        ),
      ),
  );
}
