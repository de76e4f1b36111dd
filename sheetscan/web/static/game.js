// Scoring at the table. The game lives in this tab; the server applies the rules to it.
import { call, sendPhoto } from "./api.js";
import { announce, button, byId, complain, el, onFiles, redraw } from "./dom.js";
import { question, sheetBody, totalOf } from "./sheet.js";

let sheets = JSON.parse(sessionStorage.getItem("game") ?? "[]");
let latest = 0;
const photos = new Map();

export function startGame(setup) {
  for (const [key, { name, letters }] of Object.entries(setup.variants)) {
    byId("variant").append(el("option", { value: key }, name));
    byId("variant").append(...letters.map((letter) => el("option", { value: `${key} ${letter}` }, `${name} ${letter}`)));
  }
  const read = (file) => add(file, setup.upload_bytes);
  onFiles(byId("game-photo"), read);
  byId("variant").onchange = () => [...photos.values()].forEach(read);
  byId("lock-after").value = sessionStorage.getItem("lock-after") ?? "";
  byId("lock-after").onchange = byId("complete").onchange = judge;
  byId("new-game").onclick = () => keepOnly([]);
  judge();
}

async function add(file, largest) {
  const [variant, letter = ""] = byId("variant").value.split(" ");
  const answer = await sendPhoto("read", file, { variant, letter }, byId("game-transfers"), largest);
  if (!answer) return;
  photos.set(answer.photo, file);
  answer.sheets.forEach((found, n) => {
    const id = `${answer.photo} ${n}`;
    const known = sheets.find((sheet) => sheet.id === id);
    if (!known) sheets.push({ id, photo: answer.photo, name: freeName(), answers: {}, accepted: false, ...found });
    else if (known.reading.variant === found.reading.variant) Object.assign(known, found);
    else Object.assign(known, found, { answers: {}, accepted: false });
  });
  await judge();
}

function freeName(number = 1) {
  const name = `Player ${number}`;
  return sheets.some((sheet) => sheet.name === name) ? freeName(number + 1) : name;
}

function keepOnly(kept) {
  sheets = kept;
  for (const photo of photos.keys()) if (!kept.some((sheet) => sheet.photo === photo)) photos.delete(photo);
  if (!kept.length) byId("complete").checked = false;
  judge();
}

function remember() {
  try {
    // Phones may unload the page while their camera is open.
    sessionStorage.setItem("lock-after", byId("lock-after").value);
    sessionStorage.setItem("game", JSON.stringify(sheets));
  } catch {
    sessionStorage.removeItem("game");
  }
}

async function judge() {
  const [turn, asked] = [++latest, [...sheets]];
  remember();
  try {
    const game = await call("game", {
      sheets: asked.map(({ name, reading, answers, accepted }) => ({ name, reading, answers, accepted })),
      lock_after: byId("lock-after").value || null,
      complete: byId("complete").checked,
    });
    if (turn === latest) show(asked, game);
  } catch (error) {
    complain(error);
    byId("game-options").hidden = false;
  }
}

function show(asked, game) {
  redraw(byId("game-sheets"), asked.map((sheet, n) => card(sheet, game.sheets[n])));
  byId("welcome").hidden = asked.length > 0;
  byId("game-options").hidden = !asked.length;
  byId("complete").parentElement.hidden = byId("winner").hidden = asked.length < 2;
  byId("game-camera-text").textContent = asked.length ? "Add another sheet" : "Take or pick a photo";
  const [one, several] = game.provisional ? ["leads", "lead"] : ["wins", "share the win"];
  const verdict = `${game.winners.join(" and ")} ${game.winners.length > 1 ? several : one} with ${game.best}`;
  byId("winner").textContent = verdict + (game.provisional ? ", but a sheet needs checking" : "");
  announce(game.sheets.map((s, n) => `${asked[n].name}: ${s.score.total} points, ${s.status}.`).join(" "));
}

function card(sheet, view) {
  const change = (changes) => {
    Object.assign(sheet, changes);
    judge();
  };
  const answer = (box, crossed) => change({ answers: { ...sheet.answers, [box]: crossed } });
  const name = el("input", {
    class: "name", value: sheet.name, maxlength: 80, "aria-label": "Player's name", "data-key": `${sheet.id} name`,
    onchange: () => change({ name: name.value.trim() || freeName() }),
  });
  return el("article", { class: "card" },
    el("div", { class: "bar" }, name, totalOf(view)),
    ...sheetBody(sheet.id, view, sheet.picture, answer),
    question(sheet.id, view, sheet.picture, answer),
    el("p", { class: "actions" },
      view.status === "review" && button("The marks shown are right", () => change({ accepted: true })),
      button("Remove", () => keepOnly(sheets.filter((other) => other !== sheet)), { id: `${sheet.id} remove` })));
}
