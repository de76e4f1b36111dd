// One sheet's evidence: photo, reading, findings and decisions. The referee can change it here.
import { h } from "../../shared/view.js";
import {
  actions,
  button,
  card,
  downloadButton,
  folded,
  form,
  hint,
  menu,
  numberField,
  variantOptions,
} from "../parts/controls.js";
import { adjustForm, decisionList } from "../parts/decisions.js";
import { ownersForm } from "../parts/owners.js";
import { question, rule } from "../parts/question.js";
import { boxGrid, findings, heading, nameOf, paper, points, wholePhoto } from "../parts/sheet.js";
import { decide, fetched } from "../server.js";
import { isOrganiser, mayDecide } from "../state.js";

/** @param {string} number */
export function sheetScreen(number) {
  const { value: entry, error } = fetched(`sheets/${Number(number) || 0}`);
  if (!entry) return error && h("p", { class: "alert" }, error);
  const settled =
    entry.file && entry.entered_total === null && !entry.doubtful.length && !entry.readings.length;
  return [
    sheetCard(entry),
    card(
      "Decisions",
      entry.decisions.length ? decisionList(entry.decisions) : hint("None so far."),
    ),
    entry.file && card("The photo", wholePhoto(entry), hint(entry.source)),
    isOrganiser()
      ? card(
          "Save",
          actions(
            downloadButton("This page, for the player", `sheets/${entry.id}/evidence`),
            settled && downloadButton("As a test case", `sheets/${entry.id}/case`),
          ),
          settled &&
            hint(
              "A test case is the sheet's picture with its true marks, to check sheetscan by. Nothing is sent anywhere.",
            ),
        )
      : hint("Is something misread? Show this page to the organiser."),
  ];
}

/**
 * @param {any} entry
 * @param {import("../../shared/view.js").Child[]} more Further buttons.
 */
export function sheetCard(entry, ...more) {
  const asked = mayDecide() && question(entry);
  const shownAbove = asked && ["duplicate", "unassigned"].includes(entry.state);
  const withOthers = shownAbove && (entry.state === "duplicate" || entry.beside.length > 1);
  const voiding =
    entry.state === "void"
      ? button("Restore", () => rule(entry, "restore"))
      : button("Void", () => rule(entry, "void"));
  return h(
    "article",
    { key: entry.id, class: "card" },
    heading(entry),
    entry.state === "void" && h("p", {}, "This sheet is void, and does not count."),
    asked || (entry.question && h("p", {}, entry.question)),
    !withOthers && [paper(entry), legend(entry), points(entry), findings(entry.findings)],
    mayDecide() && [tools(entry), actions(more, voiding)],
  );
}

/** @param {any} entry */
function legend(entry) {
  if (entry.entered_total !== null) return null;
  const names = entry.marked.map((/** @type {string} */ box) => nameOf(entry, box)).join(", ");
  const signs = [
    "× crossed",
    entry.doubtful.length && "? doubtful",
    entry.illegal.length && "! breaks a rule",
    entry.corrected.length && "dashed: corrected",
  ];
  const text = entry.file ? signs.filter(Boolean).join(" · ") : `Crossed: ${names || "nothing"}`;
  return [
    hint(`${entry.variant_title} · ${text}`),
    entry.file && h("p", { class: "unseen" }, `Crossed: ${names}`),
  ];
}

/** @param {any} entry */
function tools(entry) {
  /** @type {(box: string, crossed: boolean) => void} */
  const toggle = (box, crossed) => rule(entry, crossed ? "mark" : "clear", { boxes: [box] });
  const setVariant = (/** @type {Record<string, string>} */ { variant }) => {
    const [key, letter] = variant.split(" ");
    return rule(entry, "variant", { key, letter: letter || null });
  };
  const start = `${entry.variant} ${entry.letter ?? ""}`;
  return [
    entry.entered_total === null && [
      folded("Correct the marks", boxGrid(entry.lines, entry.marked, toggle)),
      folded(
        "Change the variant",
        form(
          "Change",
          setVariant,
          menu("Variant", "variant", variantOptions(entry.grid), { start }),
        ),
      ),
    ],
    entry.state !== "unassigned" &&
      folded(
        "Change player, round or table",
        ownersForm([entry], (owners) => decide("assign", owners)),
      ),
    folded(
      "Count a plain total instead",
      form(
        "Count this total",
        ({ total }) => rule(entry, "total", { points: Number(total) }),
        numberField("Total", "total", { min: -20, required: true }),
      ),
    ),
    entry.counts && folded("Adjust the points", adjustForm(entry.player, entry.round)),
  ];
}
