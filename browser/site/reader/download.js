// The reader's large files, from the cache or else from the site.
import built from "../built.js";

/** @typedef {{path: string, bytes: number, hash: string}} Part */
/** @typedef {Record<string, () => Promise<ArrayBuffer>>} Parts */

const ROOT = new URL("../../", import.meta.url).href;
/** A connection that brings nothing for this long is given up. */
const STALLED_MS = 30_000;

/**
 * Each part by its name, as a function that unpacks it. Only a whole one is cached.
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Parts>}
 */
export async function downloadParts(onProgress) {
  // There is none on plain HTTP, and a private window may refuse it.
  const cache = await self.caches?.open(`sheetscan ${ROOT}`).catch(() => undefined);
  const total = Object.values(built.parts).reduce((sum, part) => sum + part.bytes, 0);
  const abort = new AbortController();
  /** @type {Map<string, number>} */
  const arrived = new Map();
  let [reported, timer] = [0, 0];

  const expectMore = () => {
    clearTimeout(timer);
    timer = setTimeout(() => abort.abort(), STALLED_MS);
  };

  /** @type {(path: string, bytes: number) => void} */
  const count = (path, bytes) => {
    expectMore();
    arrived.set(path, bytes);
    const share = [...arrived.values()].reduce((sum, each) => sum + each) / total;
    if (Math.abs(share - reported) < 0.01) return;
    reported = share;
    onProgress(Math.min(share, 0.99));
  };

  /** @type {(part: Part, mode: RequestCache) => Promise<Blob>} */
  const fetchWhole = async ({ path, bytes, hash }, mode) => {
    count(path, 0);
    const response = await fetch(ROOT + path, { signal: abort.signal, cache: mode });
    if (!response.ok || !response.body) throw new Error(`${path}: ${response.status}`);
    const blob = new Blob([await collect(response.body, bytes, (at) => count(path, at))]);
    if (!(await isWhole(blob, hash))) throw new Error(`${path} is damaged.`);
    return blob;
  };

  /** @param {Part} part */
  const download = async (part) => {
    const address = ROOT + part.path;
    const stored = await cache?.match(address, { ignoreVary: true });
    const kept = await stored?.blob();
    if (kept && (await isWhole(kept, part.hash))) {
      count(part.path, part.bytes);
      return kept;
    }
    // The browser's own cache may hold a spoilt copy, which the host vouches for by its date.
    const blob = await fetchWhole(part, "no-cache").catch(() => fetchWhole(part, "reload"));
    await cache?.put(address, new Response(blob)).catch(console.warn);
    return blob;
  };

  expectMore();
  const parts = await Promise.all(
    Object.entries(built.parts).map(async ([name, part]) => {
      const blob = await download(part);
      const unzipped = () => blob.stream().pipeThrough(new DecompressionStream("gzip"));
      return [name, () => collect(unzipped(), part.unpacked)];
    }),
  );
  clearTimeout(timer);
  onProgress(1);
  return Object.fromEntries(parts);
}

/**
 * Plain HTTP has no hashes, and no cache either. There gzip's own checksum has to do.
 * @param {Blob} blob
 * @param {string} hash
 */
async function isWhole(blob, hash) {
  const digest = await crypto.subtle?.digest("SHA-256", await blob.arrayBuffer());
  return !digest || btoa(String.fromCharCode(...new Uint8Array(digest))) === hash;
}

/**
 * Fails on another size than the expected one: a hotel's network answers with its own page.
 * @param {ReadableStream<Uint8Array>} stream
 * @param {number} size
 * @param {(bytesSoFar: number) => void} [onChunk]
 */
async function collect(stream, size, onChunk) {
  const [bytes, reader] = [new Uint8Array(size), stream.getReader()];
  let at = 0;
  for (let chunk; (chunk = (await reader.read()).value);) {
    bytes.set(chunk, at);
    at += chunk.length;
    onChunk?.(at);
  }
  if (at < size) throw new Error(`Only ${at} of ${size} bytes arrived.`);
  return bytes.buffer;
}
