// The reader's large files, from the cache or else from the site.
import built from "../built.js";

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
  let [arrived, reported, timer] = [0, 0, 0];

  /** @param {number} bytes */
  const count = (bytes) => {
    clearTimeout(timer);
    timer = setTimeout(() => abort.abort(), STALLED_MS);
    arrived += bytes;
    if (arrived - reported < total / 100) return;
    reported = arrived;
    onProgress(Math.min(arrived / total, 0.99));
  };

  /** @param {{path: string, bytes: number}} part */
  const download = async ({ path, bytes }) => {
    const address = ROOT + path;
    const stored = await cache?.match(address, { ignoreVary: true });
    if (stored) {
      count(bytes);
      return stored.blob();
    }
    const response = await fetch(address, { signal: abort.signal });
    if (!response.ok || !response.body) throw new Error(`${path}: ${response.status}`);
    const blob = new Blob([await collect(response.body, bytes, count)]);
    await cache?.put(address, new Response(blob)).catch(console.warn);
    return blob;
  };

  count(0);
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
 * Fails on another size than the expected one: a hotel's network answers with its own page.
 * @param {ReadableStream<Uint8Array>} stream
 * @param {number} size
 * @param {(bytes: number) => void} [onChunk]
 */
async function collect(stream, size, onChunk) {
  const [bytes, reader] = [new Uint8Array(size), stream.getReader()];
  let at = 0;
  for (let chunk; (chunk = (await reader.read()).value);) {
    bytes.set(chunk, at);
    at += chunk.length;
    onChunk?.(chunk.length);
  }
  if (at < size) throw new Error(`Only ${at} of ${size} bytes arrived.`);
  return bytes.buffer;
}
