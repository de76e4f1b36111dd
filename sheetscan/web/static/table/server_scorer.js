// The scorer behind `sheetscan serve`.
import { Problem } from "./problems.js";

const ROUTES = new URL("../page/table/", import.meta.url);
const CALL_MS = 10_000;
const UPLOAD_MS = 180_000;

/**
 * @param {string} name
 * @param {FormData | Blob} body
 * @param {number} timeout
 * @param {import("./types.js").Sending} [sending]
 * @returns {Promise<any>}
 */
function post(name, body, timeout, { onSent, signal } = {}) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest(); // fetch cannot report an upload's progress
    request.open("POST", new URL(name, ROUTES));
    request.responseType = "json";
    request.timeout = timeout;
    request.upload.onprogress = (event) => onSent?.(event.loaded / event.total);
    request.onloadend = () => {
      const { status, response } = request;
      if (status === 200 && response) resolve(response);
      else reject(new Problem(response?.error?.code ?? (status > 200 ? "failed" : "offline")));
    };
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => request.abort());
    request.send(body);
  });
}

/** @type {import("./types.js").Scorer} */
export const serverScorer = {
  watch() {},
  read(photo, { variant, lockAfter }, sending) {
    const form = new FormData();
    form.append("variant", variant ?? "");
    form.append("lock_after", String(lockAfter ?? ""));
    form.append("photo", photo);
    return post("read", form, UPLOAD_MS, sending);
  },
  frame({ blob }, request) {
    const form = new FormData();
    form.append("game", JSON.stringify(request));
    form.append("photo", blob);
    return post("frame", form, CALL_MS);
  },
  isLocal: ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname),
  call: (name, request) =>
    post(name, new Blob([JSON.stringify(request)], { type: "application/json" }), CALL_MS),
};
