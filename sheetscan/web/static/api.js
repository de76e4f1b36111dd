// Talking to the server.
import { announce, button, el } from "./dom.js";

const OFFLINE = "No connection to sheetscan. Is it still running, and are you on its network?";
const TRIES_OFFLINE = 6;
const TRIES_BUSY = 60;

export async function call(path, body) {
  const sending = { method: "POST", headers: { "Content-Type": "application/json" } };
  const options = body === undefined ? {} : { ...sending, body: JSON.stringify(body) };
  const response = await fetch(`page/${path}`, options).catch(() => {
    throw new Error(OFFLINE);
  });
  const answer = await response.json().catch(() => null);
  if (!response.ok) throw new Error(answer?.error.message ?? "sheetscan could not do that.");
  return answer;
}

function post(path, form, onProgress) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest(); // fetch cannot report an upload's progress
    request.open("POST", `page/${path}`);
    request.responseType = "json";
    request.timeout = 180_000;
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onloadend = () => resolve({ status: request.status, answer: request.response });
    request.send(form);
  });
}

// Resolves with the answer, or with null once the user has given up. Sending again is safe:
// photos are known by their content.
export async function sendPhoto(path, file, fields, list, largest) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  form.append("photo", file);
  const [text, bar] = [el("p", { role: "status" }), el("progress", { "aria-label": "Upload" })];
  const row = list.appendChild(el("div", { class: "card" }, text, bar));
  const onProgress = (share) => {
    text.textContent = share < 1 ? `Sending ${file.name}` : "Reading the sheet";
    if (share < 1) bar.value = share;
    else bar.removeAttribute("value");
  };
  let problem = file.size > largest && `${file.name} is over ${largest / 1e6} MB. Send a smaller photo.`;
  for (let tries = 1; !problem; tries++) {
    onProgress(0);
    const { status, answer } = await post(path, form, onProgress);
    if (status === 200 && answer) {
      row.remove();
      return answer;
    }
    if (status > 200 && status !== 503) problem = answer?.error.message ?? "The photo was refused.";
    else if (tries < (status === 503 ? TRIES_BUSY : TRIES_OFFLINE)) {
      text.textContent = status === 503 ? "Waiting for a turn" : "Connection lost. Trying again";
      await new Promise((wake) => setTimeout(wake, Math.min(tries, 4) * 700 + Math.random() * 500));
    } else {
      text.textContent = OFFLINE;
      await new Promise((again) => row.append(button("Try again", again, { main: true })));
      row.lastChild.remove();
      tries = 0;
    }
  }
  row.className = "alert bar";
  row.replaceChildren(el("span", {}, problem), button("Close", () => row.remove()));
  announce(problem);
  return null;
}
