import type { Finding, JudgedSheet, Picture, Status } from "../shared/sheet/types.js";

export type { Picture };

// What is stored. docs/formats.md describes it; it must stay readable for good.

/** A null value says that there is none. The time is in milliseconds since 1970. */
export type Fact = [key: string, value: any, time: number];
export type Facts = Map<string, Fact>;
/** New values, by their keys. */
export type Changes = Record<string, any>;

/** A change, as what has to be put back to undo it. */
export interface Step {
  label: string;
  changes: Changes;
}

export interface StoredPhoto {
  id: string;
  name: string;
  type: string;
  taken: number;
  /** Null for the game that is being played, once the changes before the photo are made. */
  game: string | null;
  /** The id of the sheet, or of the unread picture, that it is a retake of. */
  replaces: string | null;
  /** It takes that sheet's place, although it shows another paper. */
  overrules?: boolean;
  /** How often its reading began and did not end. */
  starts: number;
  /** A `Problem`'s code. */
  failure: string | null;
}

// What the facts add up to.

/** The reader's record. Only the scorer looks further into it. */
export type ReadSheet = { marked: string[] };

/** One paper in one photo. */
export interface Scan {
  id: string;
  record: ReadSheet;
  picture: string | null;
  photo: string | null;
  taken: number;
}

/** One paper. */
export interface Sheet {
  id: string;
  /** Its own, and those that it has on other phones. */
  ids: string[];
  player: string | null;
  /** Oldest first. A sheet that was entered by hand has none. */
  scans: Scan[];
  /** As first read or entered. */
  firstMarks: string[];
  /** Crossed or not, by box id. */
  answers: Record<string, boolean>;
  reading: string | null;
  letter: string | null;
  standing: string[];
  checked: boolean;
  boxByBox: boolean;
  /** The sheets of which a person has said that they are other papers. */
  unlike: string[];
  /** What the scorer last made of all this, so that the history can be shown without it. */
  total: number;
  status: Status;
  /** False until the scorer has seen the sheet as it is now. */
  judged: boolean;
}

export interface Game {
  id: string;
  /** Its own, and those that it has on other phones. */
  ids: string[];
  /** When its first sheet came, as an ISO time. */
  played: string;
  device: string | null;
  variant: string | null;
  /** The variant of the game before. */
  usual: string | null;
  lockAfter: number | null;
  complete: boolean;
  /** It is its evening's last. */
  ends: boolean;
  /** It is no copy of another phone's game, however alike. */
  apart: boolean;
  sheets: Sheet[];
  /** The pictures of things that look like a sheet and could not be read. */
  unread: string[];
}

export interface Log {
  /** Oldest first. */
  games: Game[];
  players: string[];
  /** By the players' ids. */
  names: Map<string, string>;
  /** The id of the game that is being played. */
  current: string;
  /** With the copies of a game as one. */
  facts: Facts;
}

// What the scorer says. sheetscan/web/scorer/ makes it.

export interface Setup {
  /** By language and key. */
  variants: Record<string, Record<string, string>>;
  mostSheets: number;
  mostBytes: number;
}

export interface FoundScan {
  record: ReadSheet;
  picture: Picture;
  /** As the game's variant, if that has boxes which the reader had overlooked. */
  aided?: FoundScan;
}

export interface Found {
  sheets: FoundScan[];
  unread: Picture[];
}

export interface Match {
  /** The position of the game's sheet that is the same paper. */
  paper: number | null;
  /** That sheet has this very scan. */
  repeats: boolean;
  changesMarks: boolean;
  player: string | null;
}

/** A JPEG of what the camera shows. */
export interface Frame {
  blob: Blob;
  size: number[];
}

/** A sheet in a frame of the camera. */
export interface InView {
  /** In shares of the frame's sides. */
  corners: number[][];
  /** What would settle it. */
  hint?: "closer" | "still" | "above" | "whole" | "mirrored" | "covered" | "glare" | null;
  /** The names of the rows that are hidden. */
  rows?: string[];
  /** Its id in the game. */
  sheet?: string;
}

export interface Followed extends InView {
  /** The position of the known paper that it is. */
  paper?: number | null;
  player?: string | null;
  /** To be sent with the next frame. None where this one is of no use. */
  views?: ReadSheet[];
  news?: FoundScan;
  spare?: FoundScan;
}

export interface Judgement {
  sheets: JudgedSheet[];
  findings: Finding[];
  /** The positions of two sheets that may be one paper. */
  alike: [number, number][];
}

export interface Calls {
  setup: Setup;
  judge: Judgement;
  match: { matches: Match[] };
  case: { name: string; data: string };
}

export interface Sending {
  onSent?: (share: number) => void;
  signal?: AbortSignal;
}

/** All that the page knows of its scorer. Each method fails with a `Problem`. */
export interface Scorer {
  /** Tells how much of the scorer has loaded, from 0 to 1, or why it has given up. */
  watch(onProgress: (share: number | import("./problems.js").Problem) => void): void;
  read(photo: Blob, rules: Pick<Game, "variant" | "lockAfter">, sending: Sending): Promise<Found>;
  frame(frame: Frame, request: object): Promise<{ sheets: Followed[] }>;
  /** It runs on this device. */
  isLocal: boolean;
  call<Name extends keyof Calls>(name: Name, request: object): Promise<Calls[Name]>;
}

// What is on the screen.

export interface Photo extends StoredPhoto {
  /** Missing after a reload, when it is in the storage. */
  file?: File;
  /** It is still being stored. */
  held?: boolean;
  /** From 0 to 1; null while it waits for its turn. */
  sent: number | null;
}

export interface State {
  facts: Facts;
  log: Log;
  undo: Step[];
  redo: Step[];
  screen: string;
  /** The id of the game or sheet that the screen is about. */
  subject: string;
  /** The id of the element to scroll to. */
  part: string;
  setup: Setup | null;
  /** By `judgeRequest`, as JSON. */
  judgements: Map<string, Judgement>;
  /** Null for one that is no longer kept. */
  pictures: Map<string, (Picture & { url: string }) | null>;
  photos: Photo[];
  inView: InView[];
  cameraRefused: boolean;
  /** The browser app could not be stored for use without a network. */
  notOffline: boolean;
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
  /** Why the stored history could not be read. */
  unopened: string | null;
  /** The browser has promised not to clear the history for lack of space. */
  persistent: boolean;
  /** The year that the history shows; null for all. */
  year: number | null;
}
