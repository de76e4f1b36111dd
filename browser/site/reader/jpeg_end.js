// Some phones write a trailer or padding in place of a JPEG's end marker, and browsers refuse
// such a file. This is the browser's side of what sheetscan/inputs/jpeg.py does about it.

const [MARKER, PROGRESSIVE, START_OF_SCAN, END] = [0xff, 0xc2, 0xda, 0xd9];
/** The picture's own data may end in the byte that it is padded with. */
const PADDING_KEPT = 8;
const GREY = 128;

/** @param {number} kind The byte after 0xff. These may stand inside a picture's data. */
const goesOn = (kind) => kind === 0 || kind === MARKER || (kind >= 0xd0 && kind <= 0xd7);

/**
 * Where the data of a JPEG's first scan ends. Zero if it is no JPEG.
 * @param {Uint8Array} bytes
 */
function endOfScan(bytes) {
  let at = 2;
  for (let kind; kind !== START_OF_SCAN; at += 2 + 256 * bytes[at + 2] + bytes[at + 3]) {
    kind = bytes[at + 1];
    // A progressive one has further scans, and nothing would show that they are missing.
    if (bytes[at] !== MARKER || kind === PROGRESSIVE) return 0;
  }
  while (at < bytes.length && (bytes[at] !== MARKER || goesOn(bytes[at + 1]))) at++;
  return at;
}

/** @param {Blob} blob */
const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

/**
 * Whether it is a JPEG whose data no marker follows. WebKit shows what there is of a cut-off one.
 * @param {Blob} blob
 */
export async function lacksEnd(blob) {
  const [marker, kind] = await bytesOf(blob.slice(-2));
  return !(marker === MARKER && kind === END) && endOfScan(await bytesOf(blob)) >= blob.size;
}

/**
 * The file up to the end of its first scan, and an end marker. Null if it is no JPEG.
 * @param {Blob} blob
 */
export async function withProperEnd(blob) {
  const bytes = await bytesOf(blob);
  const at = endOfScan(bytes);
  if (!at) return null;
  let unpadded = at - 1;
  while (bytes[unpadded - 1] === bytes[at - 1]) unpadded--;
  const end = Math.min(at, unpadded + PADDING_KEPT);
  return new Blob([blob.slice(0, end), Uint8Array.of(MARKER, END)], { type: "image/jpeg" });
}

/**
 * Where the data ends before the picture does, a decoder fills in with grey, down to a corner.
 * @param {import("./arrays.js").Pixels} picture RGB.
 */
export function isFilledIn({ data, width, height }) {
  const corners = [0, width - 1, width * (height - 1), width * height - 1];
  return corners.some((at) => data.subarray(3 * at, 3 * at + 3).every((value) => value === GREY));
}
