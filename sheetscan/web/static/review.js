// The organiser's queue: one sheet at a time, one tap or key for each decision.
import { call } from "./api.js";
import { announce, button, byId, complain, el, redraw } from "./dom.js";
import { question, sheetBody, totalOf } from "./sheet.js";

let variants, onChange, waiting = [], current = null, pinned = false, busy = false, latest = 0;
let picture = { id: null };
const drawn = new Map();

export function startReview(setup, changed) {
  [variants, onChange] = [setup.variants, changed];
  byId("undo").onclick = () => act(async () => {
    const { sheet, undone } = await call("undo", {});
    current = sheet ?? current;
    announce(`Undone: ${undone}`);
  });
  document.addEventListener("keydown", (event) => {
    const other = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
    if (byId("review").hidden || other || event.target.matches("input, select")) return;
    const shortcuts = [...byId("review").querySelectorAll("[aria-keyshortcuts]")];
    shortcuts.find((node) => node.getAttribute("aria-keyshortcuts") === event.key.toLowerCase())?.click();
  });
}

// A second tap before the next question shows would answer one that nobody has seen.
async function act(action) {
  if (busy) return;
  busy = true;
  latest++;
  byId("alerts").replaceChildren();
  await action().then(load).catch(complain);
  busy = false;
  onChange();
}

export const refreshReview = async () => busy || load();

async function load() {
  const turn = ++latest;
  const queue = await call("review");
  const stays = pinned ? queue.sheets.some(({ id }) => id === current) : queue.waiting.includes(current);
  const id = stays ? current : queue.waiting[0] ?? null;
  const entry = id && (await call(`sheets/${id}`));
  const shown = id && picture.id !== id ? { id, view: await call(`sheets/${id}/picture`) } : picture;
  if (turn !== latest) return;
  [waiting, current, picture, pinned] = [queue.waiting, id, shown, pinned && stays];
  byId("review-heading").textContent = waiting.length ? `${waiting.length} to review` : "Nothing waits";
  draw("review-current", [entry, pinned], () => entry && card(entry));
  draw("review-missing", [queue.missing, queue.problems], () => missing(queue));
  draw("review-all", queue.sheets, () => queue.sheets.map(({ id, title, total, state }) =>
    button(`#${id} ${title}: ${total}, ${state}`, () => open(id, true).then(() => scrollTo(0, 0)))));
}

// Only what has changed is drawn again, so that polling does not wipe a half-typed name.
function draw(id, data, make) {
  const text = JSON.stringify(data);
  if (drawn.get(id) !== text) redraw(byId(id), make());
  drawn.set(id, text);
}

const open = (id, pin) => act(async () => ([current, pinned] = [id, pin]));

function card(entry) {
  const decide = (decision) => act(() => call(`sheets/${entry.id}`, decision));
  const answer = (box, crossed) => decide({ action: crossed ? "mark" : "clear", box });
  const next = () => open(waiting[(waiting.indexOf(entry.id) + 1) % waiting.length], false);
  const unsure = entry.sheet.status === "review" || entry.state === "blank";
  return el("article", { class: "card" },
    el("div", { class: "bar" }, el("h3", {}, `#${entry.id} ${entry.title}`), totalOf(entry.sheet)),
    entry.question && el("p", {}, el("b", {}, entry.question)),
    entry.state === "unassigned" ? assignForm(entry, decide) : question(entry.id, entry.sheet, picture.view, answer, true),
    el("p", { class: "actions" },
      unsure && button("Accept", () => decide({ action: "accept" }), { key: "a", main: !entry.doubtful.length }),
      entry.state !== "void" && button("Void", () => decide({ action: "void" }), { key: "v" }),
      button(pinned ? "Done" : "Skip", next, { key: "s" })),
    ...sheetBody(entry.id, entry.sheet, picture.view, answer),
    el("details", {}, el("summary", {}, `More about ${entry.file}`),
      entry.state !== "unassigned" && assignForm(entry, decide), variantChoice(entry, decide)));
}

function assignForm(entry, decide) {
  const field = (label, name, attributes) =>
    el("label", { class: name === "player" ? "wide" : null }, label, el("input", { name, value: entry[name], ...attributes }));
  const onsubmit = (event) => {
    event.preventDefault();
    const { player, round, table } = Object.fromEntries(new FormData(event.target));
    decide({ action: "assign", player, round, table: table || null });
  };
  return el("form", { class: "fields", onsubmit },
    field("Player", "player", { list: "players", required: "", autocomplete: "off" }),
    field("Round", "round", { type: "number", min: 1, required: "" }),
    field("Table", "table", { type: "number", min: 1 }),
    el("button", { class: "main wide" }, "Assign"));
}

function variantChoice(entry, decide) {
  const options = Object.entries(variants).flatMap(([key, { name, letters }]) =>
    (letters.length ? letters : [""]).map((letter) => el("option", { value: `${key} ${letter}` }, `${name} ${letter}`)));
  const onchange = (event) => {
    const [variant, letter] = event.target.value.split(" ");
    decide({ action: "variant", variant, letter: letter || null });
  };
  const select = el("select", { onchange }, options);
  select.value = `${entry.variant} ${entry.sheet.letter ?? ""}`;
  return el("label", {}, "Variant", select);
}

function missing(queue) {
  const choices = { absent: "Absent", withdraw: "Withdrew", join: "Joined after" };
  const rows = queue.missing.map(([player, round]) => el("div", { class: "card" },
    el("h3", {}, `Missing: ${player}, round ${round}`),
    el("p", { class: "actions" }, Object.entries(choices).map(([action, text]) =>
      button(text, () => act(() => call("attendance", { action, player, round: round + (action === "join") })))))));
  return [...queue.problems.map((problem) => el("p", { class: "alert" }, problem)), ...rows];
}
