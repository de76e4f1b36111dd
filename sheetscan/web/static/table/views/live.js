// What the camera sees, with a frame around each sheet, and the ranking so far.
import { h } from "../../shared/view.js";
import { figure, listed, t } from "../../shared/words.js";
import { nameOf } from "../games.js";
import { showIn } from "../live/camera.js";
import { addressOf } from "../routes.js";
import { state } from "../state.js";
import { rankingList } from "./game.js";
/** @import { Game, InView } from "../types.js" */

/** @param {InView} seen */
const hintFor = ({ hint, rows = [] }) =>
  hint === "covered" || hint === "glare" ? t[hint](listed(rows)) : hint && t.hints[hint];

/** @param {Game} game */
export function liveScreen(game) {
  const { inView } = state;
  const hint = inView.map(hintFor).find(Boolean) ?? (inView.length ? t.hints.next : t.hints.point);
  /** @param {InView} seen */
  const sheetOf = (seen) =>
    seen.hint ? undefined : game.sheets.find(({ id }) => id === seen.sheet);
  const frames = inView.map((seen) =>
    h("polygon", { points: seen.corners.join(" "), class: sheetOf(seen)?.status ?? "open" }),
  );
  const labels = inView.map((seen) => {
    const sheet = sheetOf(seen);
    const [left, top] = [0, 1].map(
      (axis) => `${25 * seen.corners.reduce((sum, corner) => sum + corner[axis], 0)}%`,
    );
    const total = sheet && figure(sheet.total) + (sheet.status === "review" ? "?" : "");
    return (
      sheet && h("span", { style: { left, top } }, nameOf(game, sheet), " ", h("b", {}, total))
    );
  });
  return [
    h("div", { class: "viewfinder" }, [
      h("video", {
        autoplay: true,
        playsinline: true,
        "aria-label": t.cameraPicture,
        mounted: showIn,
      }),
      h("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true }, frames),
      labels,
    ]),
    h("div", { class: "bar steering" }, [
      h("p", { role: "status" }, hint),
      h("a", { class: "button main", href: addressOf(game) }, t.done),
    ]),
    rankingList(game),
  ];
}
