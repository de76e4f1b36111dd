// Every decision, the newest first.
import { h } from "../../shared/view.js";
import { button, field } from "../parts/controls.js";
import { decisionList } from "../parts/decisions.js";
import { draft, say, state } from "../state.js";

const AT_A_TIME = 100;

export function logScreen() {
  const { log } = state.review;
  const [{ shown }, pick] = draft("log", { shown: AT_A_TIME });
  return [
    h("h2", {}, say("Decisions")),
    field(say("Your name in this log"), "referee", {
      value: localStorage.getItem("referee"),
      maxlength: 80,
      oninput: (/** @type {import("../types.js").Typed} */ { target }) =>
        localStorage.setItem("referee", target.value),
    }),
    h("div", { class: "card" }, decisionList(log.slice(0, shown), true)),
    log.length > shown &&
      button(say("Show earlier ones"), () => pick({ shown: shown + AT_A_TIME })),
  ];
}
