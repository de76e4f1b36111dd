// A double tap counts once. Its second half would hit whatever has slid under the finger.

const PAUSE_MS = 400;
const REACH_PX = 30;

/** Elements with `data-repeat`, text fields and the keyboard are not held back. */
export function ignoreDoubleTaps() {
  let last = { time: -Infinity, x: 0, y: 0, target: /** @type {EventTarget | null} */ (null) };
  /** @param {MouseEvent} event */
  const check = (event) => {
    const { timeStamp: time, clientX: x, clientY: y, target } = event;
    if (!event.detail || !(target instanceof Element)) return;
    // A tap on a label is passed on to its control as a second click.
    const label = last.target instanceof Element ? last.target.closest("label") : null;
    if (label?.control === target && label !== target && last.target !== target) {
      last.target = target;
      return;
    }
    const again = time - last.time < PAUSE_MS && Math.hypot(x - last.x, y - last.y) < REACH_PX;
    const repeats =
      target === last.target && target.closest("[data-repeat], textarea, [type=text]");
    if (again && !repeats) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else last = { time, x, y, target };
  };
  document.addEventListener("click", check, { capture: true });
}
