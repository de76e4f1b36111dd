// Starts Pyodide, with NumPy, sheetscan and the browser's side of its platform.
import built from "../built.js";
import { loadPyodide } from "../runtimes/pyodide.js";
import { jpeg, shrink, warp } from "./imaging.js";
import { startNetworks } from "./networks.js";
import { startQrReader } from "./qr_codes.js";

const FOLDER = "/app";
const ZIP_ENTRY = 0x04034b50;
/** Pyodide needs no package from its index, but will not start without one. */
const NO_PACKAGES = { info: built.pyodide, packages: {} };

/**
 * @param {import("./download.js").Parts} parts
 * @param {(share: number) => void} onProgress
 */
export async function startPython(parts, onProgress) {
  // The networks first: the browser then needs 100 MB for a moment to optimise their runtime, and
  // is done with that before a photo comes.
  const runNetwork = await startWith(await parts.onnxruntime(), async (settings) =>
    startNetworks(settings, filesIn(await parts.weights())),
  );
  const readQrCodes = await startWith(await parts.zxing(), startQrReader);
  onProgress(0.2);
  const python = await startPyodide(parts);
  onProgress(0.6);
  python.registerJsModule("browser_platform", { warp, shrink, jpeg, runNetwork, readQrCodes });
  for (const archive of [parts.numpy, parts.sheetscan]) {
    for (const [name, bytes] of filesIn(await archive())) {
      const path = `${FOLDER}/${name}`;
      python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      python.FS.writeFile(path, bytes, { canOwn: true });
    }
  }
  python.runPython(`import sys; sys.path.insert(0, "${FOLDER}"); import numpy`);
  onProgress(0.85);
  return python;
}

/**
 * Hands an Emscripten module its compiled code, so that it keeps no copy of the bytes.
 * @template T
 * @param {ArrayBuffer} wasm
 * @param {(settings: object) => Promise<T>} start
 */
async function startWith(wasm, start) {
  const module = await WebAssembly.compile(wasm);
  return new Promise((/** @type {(started: T) => void} */ resolve, reject) => {
    /** @type {(imports: WebAssembly.Imports, done: Function) => void} */
    const instantiateWasm = (imports, done) =>
      WebAssembly.instantiate(module, imports).then((instance) => done(instance, module), reject);
    start({ instantiateWasm }).then(resolve, reject);
  });
}

/** @param {import("./download.js").Parts} parts */
async function startPyodide(parts) {
  const script = new Blob([await parts["python-script"]()], { type: "text/javascript" });
  const address = URL.createObjectURL(script);
  const { default: createPyodideModule } = await import(address);
  URL.revokeObjectURL(address);

  // Pyodide can only fetch its files. From here on nothing in this worker fetches from a network.
  const files = new Map([
    ["pyodide.asm.wasm", parts.python],
    ["python_stdlib.zip", parts.library],
  ]);
  self.fetch = async (wanted) => {
    const file = files.get(String(wanted).split("/").pop() ?? "");
    if (!file) throw new TypeError(`The reader fetches nothing, so not ${wanted}.`);
    return new Response(await file(), { headers: { "Content-Type": "application/wasm" } });
  };
  const indexURL = new URL(".", import.meta.url).href;
  const options = { indexURL, packageBaseUrl: indexURL, lockFileContents: NO_PACKAGES };
  return loadPyodide({ ...options, createPyodideModule });
}

/**
 * The build's archives are not compressed, so each file can stay where it lies. Python's own
 * extraction would take a second, and several copies.
 * @param {ArrayBuffer} zip
 * @returns {Generator<[name: string, bytes: Uint8Array]>}
 */
function* filesIn(zip) {
  const view = new DataView(zip);
  for (let at = 0; view.getUint32(at, true) === ZIP_ENTRY;) {
    const [size, nameLength] = [view.getUint32(at + 22, true), view.getUint16(at + 26, true)];
    const name = new TextDecoder().decode(new Uint8Array(zip, at + 30, nameLength));
    at += 30 + nameLength + view.getUint16(at + 28, true);
    yield [name, new Uint8Array(zip, at, size)];
    at += size;
  }
}
