// Single keys for the review. They never act on what somebody is typing, or has just typed.

const TYPING_PAUSE_MS = 1000;
const ANSWERS = new Map(Object.entries({ y: "yes", n: "no" }));

export function listenForShortcuts() {
  let typed = -Infinity;
  document.addEventListener("keydown", (event) => {
    const inField = event.target instanceof Element && event.target.closest("form, input, select");
    const held = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey || event.repeat;
    const answer = ANSWERS.get(event.key);
    const control = [...document.querySelectorAll("button:enabled")].find((each) =>
      answer
        ? each.matches(`[data-answer=${answer}]`)
        : each.getAttribute("aria-keyshortcuts") === event.key,
    );
    const typing = inField || event.timeStamp - typed < TYPING_PAUSE_MS;
    if (typing && !inField && event.key === " ") event.preventDefault(); // it would scroll or press
    if (control instanceof HTMLElement && !held && !typing) control.click();
    else if (inField || (event.key.length === 1 && (typing || !control))) typed = event.timeStamp;
  });
}
