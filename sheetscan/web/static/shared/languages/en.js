// The pages' own words. Findings and the names of boxes come from the scorer.

/** @type {(count: number, one: string, several: string) => string} */
const counted = (count, one, several) => `${count} ${count === 1 ? one : several}`;

export default {
  tabs: { game: "Game", evening: "Evening", history: "History" },
  ok: "OK",
  yes: "Yes",
  no: "No",
  close: "Close",
  cancel: "Cancel",
  undo: "Undo",
  redo: "Redo",
  loading: "Loading the reader. You can take your photo meanwhile.",
  readyOffline: "Ready, also without a network.",
  notOffline:
    "The app could not be stored for use without a network. It works while you are online, and tries again at your next visit.",
  licences: "Licences",

  welcome: "Who won?",
  howToPhotograph:
    "Photograph the finished sheets from above, side by side or one at a time. Get all four rows and the penalty boxes in.",
  goLive: "Point the camera at the table",
  done: "Done",
  cameraPicture: "What the camera sees",
  noCamera: "The camera cannot be used here. Take a photo instead.",
  hints: {
    point: "Point the camera at a sheet.",
    next: "Move on to the next sheet, or tap Done.",
    closer: "Closer.",
    still: "Hold still.",
    above: "Hold the phone above the sheet.",
    whole: "Get the whole sheet into view.",
    mirrored: "The picture is mirrored. Use the back camera.",
  },
  /** @type {(rows: string) => string} */
  covered: (rows) => `Something lies on: ${rows}. Move it.`,
  /** @type {(rows: string) => string} */
  glare: (rows) => `Glare on: ${rows}. Tilt the phone a little.`,
  takePhoto: "Take a photo",
  addPhoto: "Photograph another sheet",
  pickPhotos: "Pick photos",
  byHand: "Enter by hand",
  photoWaits: "Waiting to be read",
  sending: "Sending the photo",
  reading: "Reading the photo",
  storing: "Keeping the photo",
  samePhoto: "This photo is in the game already.",
  photoNotHandedOver:
    "The browser reloaded this page while the camera was open, and the photo did not arrive. Take it again, or pick it from your photos.",
  replaceSheet: "Replace the sheet",
  addAsAnother: "Add it to the game",
  tryAgain: "Try again",
  discard: "Discard",

  /** @type {(number: number) => string} */
  gameNumber: (number) => `Game ${number}`,
  /** @type {(number: number) => string} */
  sheetNumber: (number) => `Sheet ${number}`,
  /** @type {(names: string, count: number, total: string) => string} */
  wins: (names, count, total) => `${names} ${count > 1 ? "share the win" : "wins"} with ${total}`,
  /** @type {(names: string, count: number, total: string) => string} */
  leads: (names, count, total) => `${names} ${count > 1 ? "lead" : "leads"} with ${total}`,
  /** @type {(name: string, total: string) => string} */
  scores: (name, total) => `${name} scores ${total}`,
  noResult: "No result yet",
  notFinal: "not final yet",
  ranking: "Ranking",
  statuses: { review: "To check", illegal: "Illegal mark" },
  everyoneHere: "Every player's sheet is here",
  notEveryoneHere: "A sheet may still be missing",
  nextGame: "New game",
  deleteGame: "Delete this game",
  /** @type {(sheet: string, total: string) => string} */
  whose: (sheet, total) => `${sheet}, ${total} points: whose?`,
  newPlayer: "New player",
  namePlayer: "Say whose sheet this is",
  otherPlayer: "Someone else's sheet?",

  variant: "Variant",
  /** @type {(before: string, read: string) => string} */
  notAsBefore: (before, read) =>
    `The last game was ${before}. This looks like ${read}, and is scored so.`,
  /** @type {(variant: string) => string} */
  scoreAs: (variant) => `Score it as ${variant}`,
  anyVariant: "Any variant",
  recogniseIt: "Recognise it",
  lockAfter: "Crosses needed before a row's last number",
  asRulesSay: "As the rules say",
  noHouseRule: "No house rule",
  /** @type {(count: number) => string} */
  houseRule: (count) => `House rule: lock after ${count} crosses`,
  /** @type {(read: string, chosen: string) => string} */
  scoredAs: (read, chosen) => `It looks like ${read}, and is scored as ${chosen}.`,
  /** @type {(read: string, chosen: string) => string} */
  cannotBe: (read, chosen) => `It has other numbers than ${chosen}, so it is scored as ${read}.`,

  /** @type {(count: number) => string} */
  toCheck: (count) => counted(count, "question", "questions"),
  /** @type {(box: string) => string} */
  isCrossed: (box) => `Is ${box} crossed?`,
  lookAtPaper: "Look at the paper.",
  betterRetake: "A new photo may spare you the questions",
  /** @type {(read: string, chosen: string) => string} */
  looksLike: (read, chosen) => `This looks like ${read}, but the game is set to ${chosen}`,
  /** @type {(count: number) => string} */
  boxByBox: (count) => `Answer ${counted(count, "question", "questions")} instead`,
  noNewPhoto: "answering box by box",
  whichReading: "How is this sheet meant?",
  whichGame: "This sheet seems to hold two games. Which one counts?",
  whichLetter: "Which letter is printed on the sheet?",
  marksRight: "Are the outlined marks right?",
  allOfThisGame: "Are all the outlined marks from this game?",
  wholeSheet: "Show the whole sheet",
  retake: "Retake",
  unreadTitle: "This looks like a sheet, but it could not be read",
  photographIt: "Photograph it on its own",
  notASheet: "Leave it out",
  unreadPicture: "The photo, with the unread sheet outlined",
  sheetPicture: "The photo of the sheet",
  /** @type {(box: string) => string} */
  closeUp: (box) => `Close-up of ${box}`,

  kinds: { error: "Illegal", unsure: "If read right", warning: "", note: "" },
  /** @type {(points: number) => string} */
  cost: (points) =>
    points ? `It cost ${counted(points, "point", "points")}.` : "It cost nothing.",
  letItStand: "Let it stand",
  applyRule: "Apply the rule after all",

  tapToChange: "Tap a box to change it",
  tapOtherGameAway: "Tap the other game's marks to take them off, then confirm below",
  /** @type {(total: string) => string} */
  rightNow: (total) => `The marks are right now: ${total}`,
  /** @type {Record<string, string>} */
  lines: {
    red: "Red",
    yellow: "Yellow",
    green: "Green",
    blue: "Blue",
    circles: "Circles",
    "small boxes": "Small boxes",
    bar: "Bonus bar",
    swap: "Swaps",
    track: "Track",
    penalties: "Penalties",
  },
  lock: "Lock",
  letter: "Letter of the sheet",
  doubtful: "doubtful",
  illegal: "illegal",
  corrected: "corrected",
  /** @type {(count: number) => string} */
  correctedCount: (count) => `${counted(count, "box", "boxes")} set by hand`,
  /** @type {(number: number) => string} */
  written: (number) => `written ${number}`,
  changes: "Changes to this sheet",
  takeBack: "Take back",
  removeSheet: "Remove this sheet",
  misread: "Help to make sheetscan read better",
  aboutCases:
    "A case is one file with this sheet's picture and its right marks. Correct every box first. A name on the sheet may be visible. Nothing is sent: give the file to sheetscan's makers if you like.",
  answerFirst: "Answer this sheet's questions first.",
  saveCase: "Save this sheet as a case",

  /** @type {(count: number) => string} */
  fromPhotos: (count) => `Read from ${count} photos`,
  /** @type {(count: number) => string} */
  seenAgain: (count) => `${counted(count, "sheet", "sheets")} recognised and combined`,
  /** @type {(first: string, second: string) => string} */
  onePaper: (first, second) => `Are ${first} and ${second} the same paper?`,
  /** @type {(first: string, second: string) => string} */
  joined: (first, second) => `${second} joined with ${first}`,
  samePaperAs: "The same paper as another sheet?",
  thisIsAnother: "This is another paper",
  anotherPaper: "a paper of its own",
  splitOff: "one photo is now a sheet of its own",
  scoredTwice: "This game was scored on two phones, and counts once.",
  countBoth: "Count both",
  endEvening: "End the evening",
  eveningEnded: "The evening is ended.",
  /** @type {(count: number, game: string) => string} */
  added: (count, game) => `${counted(count, "sheet", "sheets")} added to ${game}`,
  /** @type {(name: string) => string} */
  retaken: (name) => `${name}: new photo`,
  /** @type {(name: string) => string} */
  removed: (name) => `${name} removed`,
  /** @type {(before: string, name: string) => string} */
  renamed: (before, name) => `${before} is now ${name}`,
  /** @type {(box: string, crossed: boolean) => string} */
  boxIs: (box, crossed) => `${box} ${crossed ? "crossed" : "empty"}`,
  /** @type {(letter: string) => string} */
  letterIs: (letter) => `letter ${letter}`,
  /** @type {(what: string) => string} */
  takenBack: (what) => `${what} taken back`,
  /** @type {(game: string) => string} */
  gameKept: (game) => `New game. ${game} is kept under Evening.`,
  marksChecked: "marks confirmed",
  leftStanding: "illegal mark allowed",
  notLeftStanding: "illegal mark no longer allowed",
  enteredByHand: "Sheet entered by hand",
  dismissed: "Unread sheet left out",
  /** @type {(what: string) => string} */
  undone: (what) => `Undone: ${what}`,
  notChanged: "Nothing was changed.",

  noGameTonight: "No game has been scored this evening. Earlier ones are under History.",
  /** @type {(count: number) => string} */
  games: (count) => counted(count, "game", "games"),
  /** @type {(count: number) => string} */
  unnamed: (count) => `Not counted here: ${counted(count, "sheet", "sheets")} without a player.`,
  /** @type {(count: number) => string} */
  openGames: (count) => `Not counted here: ${counted(count, "game", "games")} with open questions.`,
  runningTotals: "Running totals",
  runningHint: "★ marks a game's winner. The small number is the total so far.",
  won: "won",
  player: "Player",
  total: "Total",
  winsColumn: "Wins",
  gamesColumn: "Games",
  average: "Average",
  best: "Best",
  year: "Year",
  allYears: "All years",
  noHistory: "Wins, averages and best games appear here after your first game.",
  /** @type {(count: number) => string} */
  chartTitle: (count) => `Points in the last ${count > 1 ? `${count} games` : "game"}`,
  bestGames: "Best games",
  evenings: "Evenings",
  renamePlayers: "Rename players",
  /** @type {(name: string) => string} */
  nameOf: (name) => `New name for ${name}`,
  /** @type {(name: string) => string} */
  forget: (name) => `Forget ${name}`,
  backup: "Keep a copy",
  aboutBackup: "The history is kept on this device only.",
  mayBeCleared: "The browser may clear it when space runs short, so export it now and then.",
  safariClears:
    "Safari clears it after seven days without a visit, unless the app is on the home screen. Export it, add the app to the home screen, and import it there.",
  /** @type {(address: string) => string} */
  tiedToAddress: (address) =>
    `It belongs to the address ${address}, which the computer may lose. Export it after each evening, and import it at a new address.`,
  nothingToExport: "There is no game to export yet.",
  /** @type {(count: number) => string} */
  exportedInPart: (count) =>
    `The stored history could not be read, so the file may lack games. It has ${count}.`,
  /** @type {(count: number) => string} */
  imported: (count) => `${counted(count, "game", "games")} imported or updated`,
  export: "Export",
  import: "Import",
  nothingNew: "Every game in that file is here already.",
  /** @type {(name: string) => string} */
  saved: (name) => `Saved as ${name}`,

  share: "Share",
  sharePicture: "Share the picture",
  savePicture: "Save the picture",
  asText: "As text",
  shareText: "Share the text",
  copyText: "Copy the text",
  copied: "The text is copied.",
  toBgStats: "Send to BG Stats",
  notShared: "This browser would not do that. Save the picture, or select the text.",

  problems: {
    offline:
      "There is no connection to sheetscan. Is it still running, and are you on its network?",
    busy: "sheetscan is busy with many photos. Try again in a moment.",
    forbidden: "sheetscan has been restarted. Scan its QR code again.",
    "not-loaded": "The reader could not be loaded. The first visit needs a connection.",
    "not-started": "The reader could not start. The browser may be too old, or short of memory.",
    stopped: "The reader stopped, perhaps for lack of memory. Try again.",
    "old-browser": "This browser is too old for the reader. Update it, or try another.",
    "no-sheet": "No Qwixx sheet was found. Photograph the whole sheet from above, in focus.",
    unreadable:
      "This file cannot be opened as a picture here. Take a new photo, or use a JPEG or PNG.",
    "too-large": "This picture is too large. Take a smaller one.",
    "too-many-sheets":
      "That would be more than 24 sheets in one game. Start a new game for the others.",
    "other-paper": "This seems to be another paper than the one to retake.",
    "not-in-photo": "The paper to retake does not seem to be in this photo.",
    "all-named": "Every sheet has a name already.",
    "not-read":
      "The stored history could not be read. It is left as it is, and what you score now is added to it.",
    "game-gone": "That game is no longer there.",
    "name-taken": "That player has a sheet in this game already.",
    "played-together": "These two have played in the same game, so they cannot have one name.",
    usage: "This game is damaged, or was made by a newer sheetscan.",
    "not-stored":
      "This browser does not store the history, so it will be lost when the page closes. You can export it under History.",
    "newer-history":
      "The stored history was made by a newer sheetscan, and is left as it is. What you score now is not stored.",
    "not-a-history": "That file is not a history exported from sheetscan.",
    "damaged-history": "That history file is damaged. Export it again.",
    "newer-file": "That file was made by a newer sheetscan. Update this one first.",
    failed: "Something went wrong in sheetscan. Please report it.",
  },
};
