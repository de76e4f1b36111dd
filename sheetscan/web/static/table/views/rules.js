// The variant and house rule in force, and the menus that change them.
import { button, menu } from "../../shared/controls.js";
import { h } from "../../shared/view.js";
import { language, listed, t } from "../../shared/words.js";
import { setRules } from "../actions.js";
import { judgementOf } from "../judging.js";
import { state } from "../state.js";
/** @import { Game } from "../types.js" */

const LOCK_CHOICES = [3, 4, 5, 6, 7];

/** @param {string} key */
export const variantName = (key) => state.setup?.variants[language][key] ?? key;

/** @param {Game} game */
export function rulesInForce(game) {
  const judged = judgementOf(game)?.sheets.map((sheet) => sheet.variant) ?? [];
  const keys = [...new Set([game.variant ?? [], judged].flat())];
  const variant = keys.length ? listed(keys.map(variantName)) : t.anyVariant;
  return `${variant} · ${game.lockAfter === null ? t.noHouseRule : t.houseRule(game.lockAfter)}`;
}

/** @param {Game} game */
export function rulesPanel(game) {
  const variants = Object.entries(state.setup?.variants[language] ?? {});
  const locks = LOCK_CHOICES.map((count) => [String(count), String(count)]);
  return h(
    "details",
    { key: "rules", class: "rules" },
    h("summary", {}, rulesInForce(game)),
    menu(t.variant, game.variant ?? "", [["", t.recogniseIt], ...variants], (value, text) =>
      setRules(game, `${t.variant}: ${text}`, { variant: value || null, usual: null }),
    ),
    menu(t.lockAfter, String(game.lockAfter ?? ""), [["", t.asRulesSay], ...locks], (value) =>
      setRules(game, value ? t.houseRule(Number(value)) : t.noHouseRule, {
        lockAfter: value ? Number(value) : null,
      }),
    ),
  );
}

/**
 * Where a sheet does not look like the variant of the game before, which may have been overlooked.
 * @param {Game} game
 */
export function usualVariant(game) {
  const { variant, usual } = game;
  const other = judgementOf(game)?.sheets.find((sheet) => sheet.variant !== usual);
  if (variant || !usual || !other) return null;
  const name = variantName(usual);
  return h("div", { key: "usual", class: "card" }, [
    h("p", {}, t.notAsBefore(name, other.variantName)),
    button(t.scoreAs(name), () => setRules(game, `${t.variant}: ${name}`, { variant: usual })),
  ]);
}
