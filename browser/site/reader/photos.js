// Opens a photo with the browser's own decoders.
import { withPixels } from "./arrays.js";
import { isFilledIn, lacksEnd, withProperEnd } from "./jpeg_end.js";
/** @import { Pixels, PythonArray } from "./arrays.js" */

/** @typedef {{blob: Blob, size: number[]}} Photo */
/**
 * @typedef {object} Decoded The upright photo.
 * @property {number} factor By how much it is smaller than the photo.
 * @property {number} width
 * @property {number} height
 * @property {(picture: Pixels) => void} copyTo As RGB.
 * @property {() => void} close
 */

/** The command line ignores colour profiles too. */
const AS_STORED = /** @type {const} */ ({ colorSpaceConversion: "none" });
/** By how much a JPEG's decoder can shrink it. */
const JPEG_FACTORS = [1, 2, 4, 8];
/** Rows that are drawn at a time. Phones limit a canvas's area. */
const STRIP = 64;

/**
 * Decoding is asynchronous and Python cannot wait. So `shapeFor` refuses a size that has not been
 * decoded, and the worker awaits `decode` and makes the call again.
 */
export class OpenPhoto {
  /** @type {Decoded | null} */
  #decoded = null;
  #wanted = 1;
  #blob;
  #mended = false;

  /** @param {Photo} photo */
  constructor({ blob, size: [width, height] }) {
    this.#blob = blob;
    this.name = blob instanceof File ? blob.name : "The photo";
    this.isJpeg = blob.type === "image/jpeg";
    this.width = width;
    this.height = height;
    this.damaged = !width || !height;
  }

  /**
   * The height and width of a picture that is smaller than the photo by at most this factor.
   * @param {number} factor A power of two.
   */
  shapeFor(factor) {
    const decoded = this.#decoded;
    this.#wanted = factor;
    return decoded && decoded.factor <= factor ? [decoded.height, decoded.width] : undefined;
  }

  /** @param {PythonArray} picture Of that shape. */
  copyTo(picture) {
    withPixels([picture], (pixels) => {
      this.#decoded?.copyTo(pixels);
      this.damaged ||= this.#mended && isFilledIn(pixels);
    });
  }

  async decode() {
    this.close();
    const suspect = await lacksEnd(this.#blob).catch(() => true);
    this.#decoded = suspect ? null : await this.#decodeFrom(this.#blob);
    const mended = !this.#decoded && (await withProperEnd(this.#blob).catch(() => null));
    if (mended) {
      [this.#blob, this.#mended] = [mended, true];
      this.#decoded = await this.#decodeFrom(mended);
    }
    this.damaged = !this.#decoded;
  }

  /** @param {Blob} blob */
  async #decodeFrom(blob) {
    return (
      (await smallJpeg(blob, this.width, this.height, this.#wanted).catch(() => null)) ??
      (await anyPicture(blob, this.width, this.#wanted).catch(() => null))
    );
  }

  close() {
    this.#decoded?.close();
    this.#decoded = null;
  }
}

/**
 * As on the command line, the pixels that are not needed are never made.
 * Fails or gives null on other formats, and in browsers that cannot do it.
 * @param {Blob} blob
 * @param {number} fullWidth
 * @param {number} fullHeight
 * @param {number} wanted
 * @returns {Promise<Decoded | null>}
 */
async function smallJpeg(blob, fullWidth, fullHeight, wanted) {
  const factors = JPEG_FACTORS.filter((factor) => factor <= wanted);
  /** @param {number} factor */
  const sizeAt = (factor) => [fullWidth, fullHeight].map((side) => Math.ceil(side / factor));
  const [desiredWidth, desiredHeight] = sizeAt(Math.max(...factors));
  const data = await blob.arrayBuffer();
  const size = { desiredWidth, desiredHeight };
  const decoder = new ImageDecoder({
    type: "image/jpeg",
    data,
    transfer: [data],
    ...size,
    ...AS_STORED,
  });
  /** @type {any} */
  let frame;
  try {
    frame = (await decoder.decode()).image;
    const { displayWidth: width, displayHeight: height, format, rotation, flip } = frame;
    const factor = factors.find((factor) => String(sizeAt(factor)) === String([width, height]));
    if (!factor || !/^(RGB|BGR)/.test(format) || rotation === undefined) return null;
    const stored = new Uint8Array(frame.allocationSize());
    await frame.copyTo(stored);
    /** @param {Pixels} picture */
    const copyTo = (picture) =>
      copyUpright(stored, format.startsWith("BGR"), rotation, flip, picture);
    return { factor, width, height, copyTo, close() {} };
  } finally {
    frame?.close();
    decoder.close();
  }
}

/**
 * @param {Uint8Array} stored Four bytes a pixel.
 * @param {boolean} blueFirst
 * @param {number} rotation Clockwise, in degrees.
 * @param {boolean} flip Left to right, after the rotation.
 * @param {Pixels} picture
 */
function copyUpright(stored, blueFirst, rotation, flip, { data, width, height }) {
  // Where the picture's first pixel is stored, and the steps from there to the right and down.
  const [corner, along, down] = [
    [0, 1, width],
    [(width - 1) * height, -height, 1],
    [width * height - 1, -1, -width],
    [height - 1, height, -1],
  ][rotation / 90];
  const [first, right] = flip ? [corner + (width - 1) * along, -along] : [corner, along];
  const [red, blue] = blueFirst ? [2, 0] : [0, 2];
  for (let row = 0, at = 0; row < height; row++) {
    for (
      let column = 0, from = 4 * (first + row * down);
      column < width;
      column++, from += 4 * right
    ) {
      data[at++] = stored[from + red];
      data[at++] = stored[from + 1];
      data[at++] = stored[from + blue];
    }
  }
}

/**
 * On white. It is shrunk as it is decoded, so that the browser makes no second copy at full size.
 * @param {Blob} blob
 * @param {number} fullWidth
 * @param {number} factor
 * @returns {Promise<Decoded>}
 */
async function anyPicture(blob, fullWidth, factor) {
  const resizeWidth = Math.floor(fullWidth / factor) || 1;
  // At a lower quality, browsers drop thin strokes.
  const image = await createImageBitmap(blob, { ...AS_STORED, resizeWidth, resizeQuality: "high" });
  const { width, height } = image;
  /** @param {Pixels} picture */
  const copyTo = ({ data }) => {
    const context = new OffscreenCanvas(width, STRIP).getContext("2d", {
      willReadFrequently: true,
    });
    if (!context) throw new RangeError("There is no memory for a canvas.");
    context.fillStyle = "#fff";
    for (let top = 0; top < height; top += STRIP) {
      const rows = Math.min(STRIP, height - top);
      context.fillRect(0, 0, width, STRIP);
      context.drawImage(image, 0, -top);
      const rgba = context.getImageData(0, 0, width, rows).data;
      const strip = { data: data.subarray(3 * top * width), width, height: rows, channels: 3 };
      copyUpright(new Uint8Array(rgba.buffer), false, 0, false, strip);
    }
  };
  return { factor, width, height, copyTo, close: () => image.close() };
}
