import type { Finding, JudgedSheet, Picture } from "../shared/sheet/types.js";

export type { Picture };

// What is stored. docs/phone.md describes it; it must stay readable for good.

export interface Sheet {
  id: string;
  player: string | null;
  /** The reader's record, which only the scorer looks into. Null on a sheet entered by hand. */
  record: { marked: string[] } | null;
  picture: string | null;
  /** Crossed or not, by box id. */
  answers: Record<string, boolean>;
  reading: string | null;
  letter: string | null;
  standing: string[];
  checked: boolean;
  boxByBox?: boolean;
  /** What the scorer last made of all this, so that the history can be shown without it. */
  total: number;
  status: "ok" | "illegal" | "review";
}

export interface Game {
  id: string;
  /** When its first sheet came, as an ISO time. */
  played: string;
  changed: string;
  variant: string | null;
  lockAfter: number | null;
  complete: boolean;
  sheets: Sheet[];
  /** The pictures of things that look like a sheet and could not be read. */
  unread: string[];
}

export interface Log {
  games: Game[];
  players: string[];
  /** The id of the game that is being played. */
  current: string;
}

/** A change, as what has to be put back to undo it. Null stands for a game that was not there. */
export interface Step {
  label: string;
  games: Record<string, Game | null>;
  players: string[];
  current: string;
}

// What the scorer says. sheetscan/web/scorer/ makes it.

export interface Setup {
  /** By language and key. */
  variants: Record<string, Record<string, string>>;
  mostSheets: number;
  mostBytes: number;
}

type Read = { record: { marked: string[] }; picture: Picture };

export interface Found {
  sheets: (Read & { aided?: Read })[];
  unread: Picture[];
}

export interface Judgement {
  sheets: JudgedSheet[];
  findings: Finding[];
}

export interface Calls {
  setup: Setup;
  judge: Judgement;
  case: { name: string; data: string };
}

/** All that the page knows of its scorer. Each method fails with a `Problem`. */
export interface Scorer {
  /** Tells how much of the scorer has loaded, from 0 to 1, or why it has given up. */
  watch(onProgress: (share: number | import("./problems.js").Problem) => void): void;
  read(
    photo: Blob,
    rules: Pick<Game, "variant" | "lockAfter">,
    onSent: (share: number) => void,
  ): Promise<Found>;
  call<Name extends keyof Calls>(name: Name, request: object): Promise<Calls[Name]>;
}

// What is on the screen.

export interface Photo {
  id: string;
  file: File;
  game: string;
  /** The id of the sheet, or of the unread picture, that it is to replace. */
  replaces: string | null;
  /** From 0 to 1; null while it waits for its turn. */
  sent: number | null;
  problem: import("./problems.js").Problem | null;
}

export interface State {
  log: Log;
  undo: Step[];
  redo: Step[];
  screen: string;
  /** The id of the game or sheet that the screen is about. */
  subject: string;
  setup: Setup | null;
  /** By `judgeRequest`, as JSON. */
  judgements: Map<string, Judgement>;
  /** Null for one that is no longer kept. */
  pictures: Map<string, (Picture & { url: string }) | null>;
  photos: Photo[];
  /** How much of the scorer has loaded. */
  loaded: number;
  /** Why it has given up. */
  unloaded: string | null;
  /** How many changes wait for the scorer. */
  waiting: number;
  /** Why the last thing that was tried did not happen. */
  problem: string | null;
  /** What the last thing that was tried did, where that is not a change. */
  notice: string | null;
  /** Why the game on the screen cannot be judged. */
  unjudged: string | null;
  /** Why nothing can be stored. */
  unstored: string | null;
  /** The year that the history shows; null for all. */
  year: number | null;
}
