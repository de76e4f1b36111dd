// The standings, in as many columns as a projector needs to show everyone.
import { byId, el } from "./dom.js";

const TITLES = { rank: "#", player: "Player", placing_points: "Points", total: "Total", games: "Games" };
const ROWS_ON_A_SCREEN = 18;

export function showStandings({ headline, provisional, table: [header, ...rows] }) {
  const heading = byId("standings-heading");
  if (heading.textContent !== headline) heading.textContent = headline;
  heading.classList.toggle("provisional", provisional);
  const columns = header.filter((name) => name in TITLES);
  const cell = (row, name) => {
    const value = row[header.indexOf(name)];
    if (name !== "player") return el("td", {}, value);
    return el("th", { scope: "row" }, value, row[header.indexOf("pending")] > 0 && el("small", { class: "hint" }, " pending"));
  };
  const wide = matchMedia("(min-width: 60rem)").matches;
  const perTable = Math.ceil(rows.length / (wide ? Math.ceil(rows.length / ROWS_ON_A_SCREEN) : 1));
  const tables = [];
  for (let start = 0; start < rows.length; start += perTable) {
    tables.push(el("table", {},
      el("thead", {}, el("tr", {}, columns.map((name) => el("th", { scope: "col" }, TITLES[name])))),
      el("tbody", {}, rows.slice(start, start + perTable).map((row) => el("tr", {}, columns.map((name) => cell(row, name)))))));
  }
  byId("standings-tables").replaceChildren(...(tables.length ? tables : [el("p", {}, "No sheets yet.")]));
}
