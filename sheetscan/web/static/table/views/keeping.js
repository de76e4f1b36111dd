// How safe the history is on this device, and the way to keep a copy of it.
import { button } from "../../shared/controls.js";
import { h } from "../../shared/view.js";
import { t } from "../../shared/words.js";
import { isPlayed } from "../games.js";
import { askForHistory, exportHistory } from "../history/backup.js";
import { state } from "../state.js";

/** Only Safari has this property. It is true on the home screen. */
const inSafariTab = "standalone" in navigator && !navigator.standalone;

function risks() {
  return [
    inSafariTab ? t.safariClears : !state.persistent && t.mayBeCleared,
    // Plain HTTP from another machine: `sheetscan serve --lan`.
    !isSecureContext && t.tiedToAddress(location.host),
  ].filter(Boolean);
}

/** @param {boolean} always Else only if there is something to lose, and a risk of that. */
export function keeping(always) {
  const hasGames = state.log.games.some(isPlayed);
  if (!always && !(hasGames && risks().length)) return null;
  return h(
    "section",
    { key: "keeping", class: "card keeping", "aria-label": t.backup },
    h("p", { class: "hint" }, [t.aboutBackup, ...risks()].join(" ")),
    h("p", { class: "actions" }, [
      (hasGames || state.unopened) && button(t.export, exportHistory),
      always && button(t.import, askForHistory),
    ]),
  );
}
