export default async ([tables, moves]) => {
  // Plays these moves on three phones with the page's own actions. Then each phone imports the
  // others' files, in both orders and twice. Gives the six histories.
  const [actions, changes, backup, { enter }, { logOf }, { state }, { newId }] = await Promise.all(
    [
      "actions",
      "history/changes",
      "history/backup",
      "photos/entering",
      "history/log",
      "state",
      "games",
    ].map((name) => import(`./${name}.js`)),
  );
  const { newGame } = await import("./games.js");
  const { merged, stamped } = await import("./history/facts.js");
  const names = ["Anna", "ben", "Ben", "Chloé/C", "Daan", "Eva"];
  const picture = { jpeg: "", width: 1, height: 1, outlines: {} };

  // The page rescores in the background, and would write that into the next phone's state.
  const idle = async () => {
    while (state.waiting) await new Promise((done) => setTimeout(done));
  };
  await idle();
  const take = ({ facts, undo }) => Object.assign(state, { facts, undo, log: logOf(facts) });
  const phones = [0, 1, 2].map(() => {
    take({ facts: new Map(), undo: [] });
    return { facts: merged(new Map(), stamped(new Map(), newGame())), undo: [] };
  });
  const fileOf = (phone) => take(phone) && backup.historyFile();

  for (const [move, n, a, b] of moves) {
    const file = fileOf(phones[a % 3]);
    const { games, current, players } = take(phones[n]).log;
    const played = games.filter(({ sheets }) => sheets.length);
    const [playing, game] = [games.find(({ id }) => id === current), played[a % played.length]];
    const sheet = game?.sheets[b % game.sheets.length];
    const found = { sheets: tables[a % 3].map((record) => ({ record, picture })), unread: [] };
    const box = { id: `red-${2 + a}`, name: "", read: null };
    await {
      photo: () => enter({ id: newId(), taken: Date.now() }, playing, found),
      name: () => sheet && actions.nameSheet(game, sheet, names[a]),
      box: () => sheet && actions.answerBox(game, sheet, box, [true, false, null][b % 3]),
      rename: () => players.length && actions.renamePlayer(players[a % players.length], names[b]),
      remove: () => sheet && actions.removeSheet(game, sheet),
      delete: () => game && actions.deleteGame(game),
      next: () => actions.nextGame(playing),
      undo: () => changes.travel("undo"),
      import: () => backup.importHistory(file),
    }[move]();
    await idle();
    phones[n] = { facts: state.facts, undo: state.undo };
  }

  const [files, histories] = [phones.map(fileOf), []];
  for (const [n, phone] of phones.entries()) {
    const [one, other] = files.filter((_, m) => m !== n);
    for (const order of [
      [one, other],
      [other, one, files[n], other],
    ]) {
      take(phone);
      for (const file of order) await backup.importHistory(file);
      await idle();
      const { games, players } = state.log;
      histories.push({ players, games: games.filter(({ sheets }) => sheets.length) });
    }
  }
  return histories;
};
