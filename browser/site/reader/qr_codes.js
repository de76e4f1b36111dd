// Reads QR codes while Python waits. As in networks.js, the public function is asynchronous, so
// this calls the one beneath it.
import * as zxing from "../runtimes/zxing/reader/index.js";
import { withPixels } from "./arrays.js";

const usual = zxing.defaultReaderOptions;
const OPTIONS = {
  ...usual,
  formats: "QRCode",
  tryRotate: false,
  binarizer: zxing.BINARIZERS.indexOf(usual.binarizer),
  eanAddOnSymbol: zxing.EAN_ADD_ON_SYMBOLS.indexOf(usual.eanAddOnSymbol),
  textMode: zxing.TEXT_MODES.indexOf(usual.textMode),
  characterSet: zxing.CHARACTER_SETS.indexOf(usual.characterSet),
};

/**
 * Resolves with the function that gives the texts in a grey picture.
 * @param {object} settings
 */
export async function startQrReader(settings) {
  const reader = await zxing.prepareZXingModule({ overrides: settings, fireImmediately: true });
  return (/** @type {import("./arrays.js").PythonArray} */ grey) =>
    withPixels([grey], ({ data, width, height }) => {
      const address = reader._malloc(data.length);
      reader.HEAPU8.set(data, address);
      const codes = reader.readBarcodesFromPixmap(address, width, height, OPTIONS);
      const texts = Array.from({ length: codes.size() }, (_, n) => codes.get(n).text);
      codes.delete();
      reader._free(address);
      return texts;
    });
}
