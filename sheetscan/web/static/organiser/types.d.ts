// What the tournament's page is told. sheetscan/web/event/ makes it.
import type { Finding, JudgedSheet, Picture } from "../shared/sheet/types.js";

export type Table = (string | number | null)[][];
/** An event of one of the page's fields. */
export type Typed = { target: HTMLInputElement };
export type Values = Record<string, string>;

export interface Place {
  round: number | null;
  table: number | null;
  player: string | null;
}

export interface Setup {
  role: "player" | "organiser";
  upload_bytes: number;
  variants: Record<string, { name: string; grid: string; blank: JudgedSheet }>;
  /** Translations, by their English patterns. */
  words: Record<string, string>;
}

export interface Seating {
  round: number;
  tables: string[][];
  starters: (string | null)[];
  final?: boolean;
  semi_final?: boolean;
}

export interface Standings {
  title: string;
  headline: string;
  provisional: boolean;
  final: boolean;
  table: Table;
  first_round_column: number;
  key: string;
  adjustments: string[];
  players: string[];
  has_roster: boolean;
  missing: { round: number; table: number | null; player: string }[];
  /** The paths of the photos that have left the folder. */
  gone: string[];
  /** By round. */
  titles: Record<number, string>;
  seatings: Seating[];
  next_round: number;
  waiting: number;
}

export interface Summary extends Place {
  id: number;
  title: string;
  state: "ok" | "illegal" | "review" | "unassigned" | "duplicate" | "blank" | "void";
  total: number;
  adjustment: number;
  counts: boolean;
}

export interface Decision {
  id: number;
  time: string;
  author: string;
  sheet: number | null;
  action: string;
  text: string;
  /** The text, with its sheet and player. */
  line: string;
  undone_by: string | null;
}

export interface Result extends Summary {
  source: string;
  version: string;
  question: string | null;
  proposal: { take: string | null; decline: string; other: number | null } | null;
  gone: boolean;
  guess: (Place & { why: string | null }) | null;
  /** Null where an entered total stands in place of the marks. */
  judged: JudgedSheet | null;
  /** Changes with the picture. */
  picture: string | null;
  /** There is a picture of a written name. */
  signed: boolean;
  grid: string;
  table_findings: Finding[];
  unruled: boolean;
  rivals: number[];
  beside: number[];
  photos: { sheet: number; file: string | null }[];
  decisions: Decision[];
}

export interface Review {
  waiting: number[];
  sheets: Summary[];
  problems: { key: string; message: string; pictured: boolean }[];
  passed_over: string[];
  alerts: string[];
  provisional: string[];
  log: Decision[];
  roster_report: string[];
  former: string[];
  unlisted: string[];
  present: string[];
  settings: {
    title: string | null;
    rounds: number | null;
    table_size: number;
    placings: number[];
    tie_breaks: string[];
    lock_after: number | null;
    variants: Values;
    template: boolean;
  };
}

export interface Receipt {
  photo: string;
  notes: string[];
  archive?: boolean;
}

export interface ReadRoster {
  names: string[];
  notes: string[];
  column?: string;
  choices: { key: string; examples: string[] }[];
}

export interface Outcome {
  decisions?: number[];
  notes: string[];
  sheet?: number | null;
  tie?: { tied: string[]; seats: number };
}

export interface Answers {
  sheet: Result;
  picture: Picture | null;
  receipt: Receipt & { sheets: (Result & { asks: boolean; answers: string[] })[] };
  player: { sheets: Summary[]; statistics: Table; duels: Table };
  season: string[];
  warnings: string[];
  invitations: { link: string; code: string }[];
}

export interface Transfer {
  id: string;
  file: File;
  /** Its round, table and player, as they were typed. */
  fields: Values;
  text: string;
  /** How much of it has been sent. */
  share?: number;
  /** What was at fault. */
  failed?: "network" | "fields" | "file";
}
