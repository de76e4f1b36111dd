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
 * @returns {Promise<Blob | null>}
 */
export async function takeFrame() {
  if (!opening || !video || video.readyState < video.HAVE_CURRENT_DATA) return null;
  const { videoWidth: width, videoHeight: height } = video;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d")?.drawImage(video, 0, 0);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
}
