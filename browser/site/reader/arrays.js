// NumPy arrays, used where they lie in Python's memory.

/** @typedef {{getBuffer(): any}} PythonArray A contiguous one. */
/** @typedef {{data: Uint8Array | Float32Array | Float64Array, width: number, height: number, channels: number}} Pixels */

/**
 * @template T
 * @param {PythonArray[]} arrays Each of shape (height, width) or (height, width, channels).
 * @param {(...pixels: Pixels[]) => T} work
 */
export function withPixels(arrays, work) {
  const buffers = arrays.map((array) => array.getBuffer());
  try {
    return work(
      ...buffers.map(({ data, shape: [height, width, channels = 1] }) => ({
        data,
        width,
        height,
        channels,
      })),
    );
  } finally {
    for (const buffer of buffers) buffer.release();
  }
}
