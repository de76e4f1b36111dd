// The link that hands a game to the play logger BG Stats. Nothing is sent until it is tapped.
import { ranking } from "./games.js";
/** @import { Game } from "./types.js" */

const ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data=";

/**
 * @param {Game} game
 * @param {{key: string, name: string}} variant Its name in English.
 */
export function bgStatsLink(game, variant) {
  const name = variant.key === "classic" ? "Qwixx" : `Qwixx: ${variant.name}`;
  const play = {
    sourceName: "sheetscan",
    sourcePlayId: game.id,
    playDate: new Date(game.played).toISOString().slice(0, 19).replace("T", " "),
    game: { name, sourceGameId: `qwixx-${variant.key}`, highestWins: true },
    players: ranking(game).map(({ sheet, name, total, rank }) => ({
      name,
      // BG Stats remembers who an id is, so a sheet without a name must not repeat one.
      sourcePlayerId: sheet.player ?? sheet.id,
      score: total,
      rank,
      winner: rank === 1,
    })),
  };
  return ADDRESS + encodeURIComponent(JSON.stringify(play));
}
