// One sheet, as `sheet_view` of sheetscan/web/scorer/sheet_view.py describes it.
// A page that draws it links sheet.css, and gives the modules of this folder a `ShownSheet`.

export type Status = "ok" | "illegal" | "review";

export interface Box {
  id: string;
  name: string;
  /** Null on a lock. */
  caption: string | null;
  colour: string | null;
  crossed: boolean;
  /** What the reader saw. Null if it was unsure. */
  read: boolean | null;
  doubtful: boolean;
  corrected: boolean;
  illegal: boolean;
}

export interface Finding {
  code: string;
  kind: "error" | "unsure" | "warning" | "note";
  text: string;
}

export type Question =
  | { kind: "variant"; boxes: number }
  | { kind: "retake"; boxes: number; why: string[] }
  | { kind: "reading"; choices: { key: string; text: string; total: number }[]; twoGames: boolean }
  | { kind: "box"; box: string; why: string[] }
  | { kind: "letter" }
  | { kind: "marks"; why: string[]; twoGames: boolean };

export interface JudgedSheet {
  variant: string;
  variantName: string;
  readAs: string;
  readAsName: string;
  /** The id of the picture that shows it best, if the page has given ids. */
  picture: string | null;
  letter: string | null;
  letters: string[];
  total: number;
  /** The total that the player wrote. */
  written: number | null;
  status: Status;
  points: { key: string; name: string; value: number; written: number | null }[];
  lines: { key: string; boxes: Box[] }[];
  readings: { key: string; text: string }[];
  findings: (Finding & { boxes: string[]; cost: number })[];
  /** In the order in which to ask. */
  questions: Question[];
}

/** As `picture_view` of sheetscan/web/scorer/photos.py gives it. */
export interface Picture {
  /** In Base64. */
  jpeg: string;
  width: number;
  height: number;
  /** Each box's four corners, in pixels. */
  outlines: Record<string, number[][]>;
}

export type ShownPicture = Omit<Picture, "jpeg"> & { url: string };

/** What the page does with each thing that a person can say about the sheet. */
export interface Replies {
  box(box: Box, crossed: boolean): unknown;
  reading(key: string, text: string): unknown;
  letter(letter: string): unknown;
  stand(boxes: string[], stands: boolean): unknown;
  marksRight(): unknown;
  /** Shows `boxesCard`. */
  marksWrong(): unknown;
  /** The next three answer advice, which a sheet with `box_by_box` does not get. */
  retake?(): unknown;
  recognise?(): unknown;
  boxByBox?(): unknown;
}

export interface ShownSheet {
  judged: JudgedSheet;
  picture: ShownPicture | null;
  replies: Replies;
}
