// Every decision, the newest first.
import { h } from "../../shared/view.js";
import { button, field, hint } from "../parts/controls.js";
import { decisionList } from "../parts/decisions.js";
import { draft, state } from "../state.js";

const AT_A_TIME = 100;

export function logScreen() {
  const { log } = state.review;
  const [{ shown }, pick] = draft("log", { shown: AT_A_TIME });
  return [
    h("h2", {}, "Decisions"),
    field("Your name in this log", "referee", {
      value: localStorage.getItem("referee"),
      maxlength: 80,
      oninput: (/** @type {any} */ { target }) => localStorage.setItem("referee", target.value),
    }),
    h(
      "div",
      { class: "card" },
      log.length ? decisionList(log.slice(0, shown), true) : hint("None so far."),
    ),
    log.length > shown && button("Show earlier ones", () => pick({ shown: shown + AT_A_TIME })),
  ];
}
