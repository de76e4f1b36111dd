// Runs the networks while Python waits.
//
// ONNX Runtime's public interface is asynchronous. Waiting for it takes either shared memory,
// which needs headers that static hosts do not set, or JSPI, which not every phone has. So this
// calls the synchronous functions beneath it. They are not public: the version is pinned, and
// tests/browser compares every network's outputs with the native ones.
import createRuntime from "../runtimes/onnxruntime.js";

/** @typedef {[type: number, shape: number[], bytes: Uint8Array]} Tensor */

const [LOG_ERRORS, OPTIMISE_ALL, ON_THE_CPU, WORD] = [3, 99, 1, 4];
/** @type {Record<number, number>} By ONNX's number for the type. */
const ELEMENT_BYTES = { 1: 4, 2: 1, 3: 1, 6: 4, 7: 8, 9: 1, 11: 8 };
const WARM_UPS = 30;
/** @type {Tensor} */
const BLANK_VIEW = [2, [1, 64, 64, 3], new Uint8Array(64 * 64 * 3)];

/** @type {any} */
let ort;
/** @type {number} */
let runOptions;

/**
 * Resolves with the function that runs a network by its name.
 * @param {object} settings
 * @param {Iterable<[string, Uint8Array]>} models
 */
export async function startNetworks(settings, models) {
  ort = await createRuntime({ ...settings, numThreads: 1 });
  check(ort._OrtInit(1, LOG_ERRORS) === 0);
  runOptions = check(ort._OrtCreateRunOptions(LOG_ERRORS, 0, false, 0));
  const { locator, ...others } = Object.fromEntries(models);
  /** @type {Record<string, ReturnType<typeof load>>} */
  const networks = { locator: load(locator) };
  // Chromium takes 100 MB to optimise the runtime's largest function, once that has been used for
  // a while. These runs make it do so now, and not while it holds the first photos.
  for (let n = 0; n < WARM_UPS; n++)
    run(networks.locator.session, [["views", ...BLANK_VIEW]], networks.locator.outputNames);
  for (const [name, model] of Object.entries(others)) networks[name] = load(model);
  return (/** @type {string} */ name, /** @type {[string, ...Tensor][]} */ inputs) =>
    run(networks[name].session, inputs, networks[name].outputNames);
}

/**
 * @template T
 * @param {T} outcome False or a null handle for a failure.
 */
function check(outcome) {
  if (outcome) return outcome;
  const error = ort._malloc(2 * WORD);
  ort._OrtGetLastError(error, error + WORD);
  throw new Error(`ONNX Runtime: ${ort.UTF8ToString(wordsAt(error, 2)[1])}`);
}

/** @type {(address: number, count: number) => number[]} */
const wordsAt = (address, count) =>
  Array.from({ length: count }, (_, n) => ort.getValue(address + n * WORD, "*"));

/** Memory of the runtime's that lasts for one call. */
class Scratch {
  /** @type {number[]} */
  #taken = [];

  /** @param {Uint8Array} bytes */
  bytes(bytes) {
    const address = ort._malloc(bytes.length || 1);
    if (!address) throw new RangeError("ONNX Runtime has no memory left.");
    this.#taken.push(address);
    ort.HEAPU8.set(bytes, address);
    return address;
  }

  /** @param {number[]} words */
  words(words) {
    return this.bytes(new Uint8Array(Uint32Array.from(words).buffer));
  }

  /** @param {string} text */
  text(text) {
    return this.bytes(new TextEncoder().encode(`${text}\0`));
  }

  free() {
    for (const address of this.#taken) ort._free(address);
  }
}

/** @param {Uint8Array} model */
function load(model) {
  const scratch = new Scratch();
  const options = check(
    ort._OrtCreateSessionOptions(OPTIMISE_ALL, false, false, 0, false, 0, 0, LOG_ERRORS, 0, 0),
  );
  const session = check(ort._OrtCreateSession(scratch.bytes(model), model.length, options));
  ort._OrtReleaseSessionOptions(options);
  const two = scratch.words([0, 0]);
  check(ort._OrtGetInputOutputCount(session, two, two + WORD) === 0);
  const [inputCount, outputCount] = wordsAt(two, 2);
  const outputNames = Array.from({ length: outputCount }, (_, n) => {
    check(ort._OrtGetInputOutputMetadata(session, inputCount + n, two, two + WORD) === 0);
    const [name, metadata] = wordsAt(two, 2);
    ort._OrtFree(metadata);
    return name;
  });
  scratch.free();
  return { session, outputNames };
}

/**
 * @param {number} session
 * @param {[name: string, ...Tensor][]} inputs
 * @param {number[]} outputNames
 * @returns {Tensor[]}
 */
function run(session, inputs, outputNames) {
  const scratch = new Scratch();
  /** @type {number[]} */
  const tensors = [];
  try {
    for (const [, type, shape, bytes] of inputs) {
      const [data, sizes] = [scratch.bytes(bytes), scratch.words(shape)];
      const tensor = ort._OrtCreateTensor(
        type,
        data,
        bytes.length,
        sizes,
        shape.length,
        ON_THE_CPU,
      );
      tensors.push(check(tensor));
    }
    const names = scratch.words(inputs.map(([name]) => scratch.text(name)));
    const results = scratch.words(outputNames.map(() => 0));
    const given = [names, scratch.words(tensors), inputs.length];
    const wanted = [scratch.words(outputNames), outputNames.length, results];
    check(ort._OrtRun(session, ...given, ...wanted, runOptions) === 0);
    const outputs = wordsAt(results, outputNames.length);
    tensors.push(...outputs);
    return outputs.map((tensor) => contentOf(tensor, scratch));
  } finally {
    for (const tensor of tensors) ort._OrtReleaseTensor(tensor);
    scratch.free();
  }
}

/**
 * @param {number} tensor
 * @param {Scratch} scratch
 * @returns {Tensor}
 */
function contentOf(tensor, scratch) {
  const four = scratch.words([0, 0, 0, 0]);
  check(ort._OrtGetTensorData(tensor, ...[0, 1, 2, 3].map((n) => four + n * WORD)) === 0);
  const [type, data, sizes, rank] = wordsAt(four, 4);
  const shape = wordsAt(sizes, rank);
  ort._OrtFree(sizes);
  const length = shape.reduce((product, size) => product * size, ELEMENT_BYTES[type]);
  return [type, shape, ort.HEAPU8.slice(data, data + length)];
}
