// The camera, for as long as the live screen is in sight.
import { scorer } from "../judging.js";
import { state, update } from "../state.js";

const WISHES = { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1440 } };
const QUALITY = 0.92;

/** @type {Promise<MediaStream | null> | null} */
let opening = null;
/** @type {HTMLVideoElement | null} */
let video = null;
const canvas = document.createElement("canvas");

/** Frames never leave the device, so the scorer has to be on it. */
export const mayGoLive = () =>
  isSecureContext && scorer.isLocal && Boolean(navigator.mediaDevices) && !state.cameraRefused;

/** @param {HTMLVideoElement} element */
export async function showIn(element) {
  video = Object.assign(element, { muted: true });
  element.srcObject = await opening;
}

/** @param {() => void} onRefused Also when another app takes the camera away. */
export async function openCamera(onRefused) {
  if (opening) return;
  const mine = navigator.mediaDevices.getUserMedia({ video: WISHES }).catch(() => null);
  opening = mine;
  const stream = await mine;
  if (opening !== mine) return;
  if (!stream) return onRefused();
  stream.getVideoTracks()[0].onended = onRefused;
  if (video) showIn(video);
  update();
}

export async function closeCamera() {
  const open = opening;
  opening = null;
  for (const track of (await open)?.getTracks() ?? []) track.stop();
}

/**
 * What the camera shows now. Whatever it showed since the last call is dropped.
 * @returns {Promise<import("../types.js").Frame | null>}
 */
export async function takeFrame() {
  if (!opening || !video || video.readyState < video.HAVE_CURRENT_DATA) return null;
  const { videoWidth: width, videoHeight: height } = video;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  const pixels = await uprightPixels(video, width, height).catch(() => null);
  if (pixels) context?.putImageData(pixels, 0, 0);
  else context?.drawImage(video, 0, 0);
  const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
  return blob && { blob, size: [width, height] };
}

/**
 * Without a graphics card, Chromium keeps 500 MB of the frames that are drawn, but none that is
 * copied. Fails or gives null where the frame may be turned, and in browsers that cannot do it.
 * @param {HTMLVideoElement} source
 * @param {number} width
 * @param {number} height
 */
async function uprightPixels(source, width, height) {
  /** @type {VideoFrame & {rotation?: number, flip?: boolean}} */
  const frame = new VideoFrame(source);
  try {
    const asShown = frame.visibleRect?.width === width && frame.visibleRect.height === height;
    if (!asShown || frame.rotation !== 0 || frame.flip) return null;
    const pixels = new ImageData(width, height);
    const planes = await frame.copyTo(pixels.data, { format: "RGBA" });
    return planes.length === 1 ? pixels : null;
  } finally {
    frame.close();
  }
}
