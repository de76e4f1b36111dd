// The loops over pixels that OpenCV runs natively. NumPy would take several times as long.
import encodeJpeg from "../runtimes/jpeg.js";
import { withPixels } from "./arrays.js";
/** @import { Pixels, PythonArray } from "./arrays.js" */

const { fround } = Math;

/** @type {(from: number, to: number, share: number) => number} */
const blend = (from, to, share) => fround(from + share * fround(to - from));

/**
 * Bytes that are stored through this are rounded to even, as OpenCV does it.
 * @param {Pixels} target
 */
const rounding = ({ data }) =>
  data instanceof Uint8Array
    ? new Uint8ClampedArray(data.buffer, data.byteOffset, data.length)
    : data;

/**
 * Fills `view`, which is black, with bilinear samples. It rounds to 32 bits where OpenCV does on
 * x86: the networks run in 8 bits, and there one pixel that differs by one can tip a doubt.
 * @param {PythonArray} picture
 * @param {PythonArray} toPicture 3 x 3.
 * @param {PythonArray} view
 */
export const warp = (picture, toPicture, view) => withPixels([picture, toPicture, view], resample);

/**
 * @param {Pixels} picture
 * @param {Pixels} matrix
 * @param {Pixels} view
 */
function resample({ data, width, height, channels }, matrix, view) {
  const [a, b, c, d, e, f, g, h, i] = matrix.data;
  const [out, line] = [rounding(view), width * channels];
  for (let row = 0, at = 0; row < view.height; row++) {
    for (let column = 0; column < view.width; column++, at += channels) {
      const scale = 1 / (g * column + h * row + i);
      let x = (a * column + b * row + c) * scale;
      let y = (d * column + e * row + f) * scale;
      if (!(x > -1 && y > -1 && x < width && y < height)) continue;
      if (x >= 0 && y >= 0 && x < width - 1 && y < height - 1) {
        x = fround(x);
        y = fround(y);
      }
      const left = Math.floor(x) | 0;
      const top = Math.floor(y) | 0;
      const across = fround(x - left);
      const down = fround(y - top);
      const west = left >= 0;
      const east = left + 1 < width;
      const north = top >= 0;
      const south = top + 1 < height;
      for (let n = 0, from = top * line + left * channels; n < channels; n++, from++) {
        const onTheLeft = blend(
          west && north ? data[from] : 0,
          west && south ? data[from + line] : 0,
          down,
        );
        const onTheRight = blend(
          east && north ? data[from + channels] : 0,
          east && south ? data[from + line + channels] : 0,
          down,
        );
        out[at + n] = blend(onTheLeft, onTheRight, across);
      }
    }
  }
}

/**
 * Fills `small` with the means of the pixels that each of its own covers.
 * @param {PythonArray} picture
 * @param {PythonArray} small
 */
export const shrink = (picture, small) =>
  withPixels([picture, small], (from, to) => {
    const half = from.width === 2 * to.width && from.height === 2 * to.height;
    (half ? halve : average)(from, to);
  });

/**
 * @param {Pixels} picture
 * @param {Pixels} small
 */
function halve({ data, width, channels }, small) {
  const [out, line] = [small.data, width * channels];
  for (let row = 0, at = 0; row < small.height; row++) {
    for (let from = 2 * row * line, end = from + line; from < end; from += channels) {
      for (let channel = 0; channel < channels; channel++, from++) {
        const upper = data[from] + data[from + channels];
        out[at++] = (upper + data[from + line] + data[from + line + channels] + 2) >> 2;
      }
    }
  }
}

/**
 * @param {Pixels} picture
 * @param {Pixels} small
 */
function average({ data, width, height, channels }, small) {
  const [across, down, out] = [width / small.width, height / small.height, rounding(small)];
  const sums = new Float64Array(channels);
  for (let row = 0, at = 0; row < small.height; row++) {
    const top = row * down;
    const bottom = Math.min(top + down, height);
    for (let column = 0; column < small.width; column++) {
      const left = column * across;
      const right = Math.min(left + across, width);
      sums.fill(0);
      for (let y = Math.floor(top); y < bottom; y++) {
        const tall = Math.min(y + 1, bottom) - Math.max(y, top);
        for (let x = Math.floor(left); x < right; x++) {
          const share = tall * (Math.min(x + 1, right) - Math.max(x, left));
          for (let n = 0; n < channels; n++)
            sums[n] += share * data[(y * width + x) * channels + n];
        }
      }
      for (let n = 0; n < channels; n++) out[at++] = sums[n] / (across * down);
    }
  }
}

/**
 * A canvas can encode too, but not while Python waits.
 * @param {PythonArray} picture
 * @param {number} quality
 * @returns {Uint8Array}
 */
export const jpeg = (picture, quality) =>
  withPixels([picture], ({ data: rgb, width, height }) => {
    const data = new Uint8Array(4 * width * height);
    for (let from = 0, at = 0; from < rgb.length; at++) {
      for (let channel = 0; channel < 3; channel++) data[at++] = rgb[from++];
    }
    return encodeJpeg({ data, width, height }, quality).data;
  });
