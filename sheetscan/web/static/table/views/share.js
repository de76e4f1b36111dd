// A game's or an evening's result, as a picture or as text.
import { button } from "../../shared/controls.js";
import { h } from "../../shared/view.js";
import { day, figure, t } from "../../shared/words.js";
import { bgStatsLink } from "../bg_stats.js";
import { bytesOf, download } from "../files.js";
import { eveningResult, isSettled, ranking, titleOf } from "../games.js";
import { judgementOf } from "../judging.js";
import { addressOf } from "../routes.js";
import { state, update } from "../state.js";
import { verdict } from "./controls.js";
import { rulesInForce } from "./rules.js";
/** @import { Child } from "../../shared/view.js" */
/** @import { Game } from "../types.js" */

/**
 * @typedef {object} Result
 * @property {string} title
 * @property {string} verdict
 * @property {{rank: number, name: string, total: number}[]} rows
 * @property {string} footnote
 */

const [WIDTH, MARGIN, HEAD, ROW] = [1080, 70, 300, 104];
const COLOURS = ["#d5343a", "#f5c126", "#379e5c", "#27559e"];

/**
 * @param {Game} game
 * @returns {Child}
 */
export function shareGameScreen(game) {
  const [rows, settled, name] = [ranking(game), isSettled(game), titleOf(state.log, game)];
  const title = ["Qwixx", day(game.played), name, ...(settled ? [] : [t.notFinal])].join(" · ");
  const result = { title, verdict: verdict(rows, settled), rows, footnote: rulesInForce(game) };
  return [screen(result, addressOf(game), name), settled && bgStats(game)];
}

/**
 * @param {Game} game
 * @returns {Child}
 */
export function shareEveningScreen(game) {
  const { games, players: rows, ...evening } = eveningResult(state.log, game);
  const settled = evening.settled && evening.over;
  const title = ["Qwixx", day(game.played), ...(settled ? [] : [t.notFinal])].join(" · ");
  const result = { title, verdict: verdict(rows, settled), rows, footnote: t.games(games.length) };
  return screen(result, `#evening/${game.id}`, t.tabs.evening);
}

/** @param {Game} game */
function bgStats(game) {
  const key = judgementOf(game)?.sheets[0]?.variant;
  const name = key && state.setup?.variants.en[key];
  if (!key || !name) return null;
  const link = { href: bgStatsLink(game, { key, name }), target: "_blank", rel: "noreferrer" };
  return h("p", { class: "actions" }, h("a", { class: "button", ...link }, t.toBgStats));
}

/**
 * @param {Result} result
 * @param {string} back
 * @param {string} backText
 */
function screen(result, back, backText) {
  const rows = result.rows.map(({ rank, name, total }) => `${rank}. ${name} ${figure(total)}`);
  const text = [result.title, result.verdict, ...rows, result.footnote].join("\n");
  const canShare = navigator.canShare?.({ files: [new File([], "a.png", { type: "image/png" })] });
  return [
    h("a", { class: "button quiet back", href: back }, `‹ ${backText}`),
    h("h2", {}, t.share),
    h("canvas", {
      key: text,
      class: "picture",
      role: "img",
      "aria-label": result.verdict,
      mounted: (/** @type {HTMLCanvasElement} */ canvas) => paint(canvas, result),
    }),
    h(
      "p",
      { class: "actions" },
      canShare && button(t.sharePicture, () => send({ files: [painted] }), { class: "main" }),
      button(t.savePicture, () => download(painted), { class: canShare ? null : "main" }),
    ),
    h("label", {}, t.asText, h("textarea", { readonly: true, rows: rows.length + 4, value: text })),
    h(
      "p",
      { class: "actions" },
      "share" in navigator && button(t.shareText, () => send({ text })),
      button(t.copyText, copy),
    ),
  ];
}

/** @type {File} Made before the tap, since Safari lets a page share only right after one. */
let painted;

/** @param {ShareData} data */
async function send(data) {
  try {
    await navigator.share(data);
  } catch (error) {
    const cancelled = error instanceof DOMException && error.name === "AbortError";
    if (!cancelled) update({ problem: t.notShared });
  }
}

/** `navigator.clipboard` is missing on the plain HTTP of a home network. */
function copy() {
  document.querySelector("textarea")?.select();
  update(document.execCommand("copy") ? { notice: t.copied } : { problem: t.notShared });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Result} result
 */
function paint(canvas, { title, verdict, rows, footnote }) {
  Object.assign(canvas, { width: WIDTH, height: HEAD + ROW * (rows.length + 1) });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  /** @type {(colour: string, x: number, y: number, width: number, height: number) => void} */
  const fill = (colour, ...area) => {
    context.fillStyle = colour;
    context.fillRect(...area);
  };
  /** @type {(text: string, font: string, x: number, y: number, room: number) => void} */
  const write = (text, font, x, y, room) => {
    context.textAlign = x > WIDTH / 2 ? "right" : "left";
    Object.assign(context, { font: `${font} system-ui, sans-serif`, fillStyle: "#22252b" });
    context.fillText(text, x, y, room);
  };
  const inner = WIDTH - 2 * MARGIN;
  fill("#f5f3ee", 0, 0, WIDTH, canvas.height);
  COLOURS.forEach((colour, n) => fill(colour, (n * WIDTH) / 4, 0, WIDTH / 4, 28));
  write(title, "40px", MARGIN, 120, inner);
  write(verdict, "bold 72px", MARGIN, 220, inner);
  rows.forEach(({ rank, name, total }, n) => {
    const top = HEAD - 20 + n * ROW;
    fill(rank === 1 ? "#ffe9a3" : "#fff", MARGIN, top, inner, ROW - 12);
    write(`${rank}.`, "48px", MARGIN + 24, top + 64, 80);
    write(name, "bold 52px", MARGIN + 110, top + 64, inner - 320);
    write(figure(total), "bold 60px", WIDTH - MARGIN - 24, top + 66, 170);
  });
  write(footnote, "34px", MARGIN, canvas.height - 50, inner);
  const data = canvas.toDataURL().split(",")[1];
  painted = new File([bytesOf(data)], "qwixx.png", { type: "image/png" });
}
