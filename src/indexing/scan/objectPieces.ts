import { type Form, formOf } from "../../log/objects/form";
import { isTableHeader } from "../../log/objects/table";
import type { PartJob, Survey } from "../facts";
import { LineReader, NEWLINE, readInto, readRange } from "../read/lineReader";

/** Parsing holds several times as much as the text. */
const PIECE_BYTES = 2 << 20;
const HEAD_BYTES = 1 << 16;

/** Where a piece starts, and the text that opens it and that closes the one before. */
interface Cut {
  offset: number;
  linesBefore: number;
  opening: string;
  closing: string;
}

/** The brackets that are open around the objects of a list, and the text that stands in for them. */
const LISTS = new Map([
  ["", { opening: "", closing: "" }],
  ["[", { opening: "[", closing: "]" }],
  ["{[", { opening: '{"items":[', closing: "]}" }],
]);

export function formOfDump({ textPath }: Survey): Form | null {
  return formOf(readRange({ path: textPath, from: 0, to: HEAD_BYTES }).toString());
}

/** Cuts a long dump between its objects, so that it is never held whole. */
export function* piecesOf(job: PartJob, pieceBytes = PIECE_BYTES): Iterable<PartJob> {
  const form = job.to > pieceBytes ? formOfDump(job.survey) : null;
  let start: Cut = { offset: 0, linesBefore: 0, opening: "", closing: "" };
  const pieceUpTo = (to: number, after: string): PartJob => {
    return { ...job, from: start.offset, to, frame: { before: start.opening, after, linesBefore: start.linesBefore } };
  };
  const cuts =
    form === null ? [] : form === "json" ? jsonCuts(job.survey, pieceBytes) : lineCuts(job.survey, form, pieceBytes);
  for (const cut of cuts) {
    yield pieceUpTo(cut.offset, cut.closing);
    start = cut;
  }
  yield pieceUpTo(job.to, "");
}

function* lineCuts({ textPath, textSize }: Survey, form: Form, pieceBytes: number): Iterable<Cut> {
  const reader = new LineReader({ path: textPath, from: 0, to: textSize });
  let header = "";
  let due = pieceBytes;
  for (
    let offset = 0, linesBefore = 0, line;
    (line = reader.next()) !== undefined;
    offset = reader.offset, linesBefore++
  ) {
    if (form === "table" && isTableHeader(line)) header = `${line}\n`;
    const startsObject =
      offset >= due && (form === "table" || (form === "yaml" ? /^(?:- |---)/ : /^Name: /).test(line));
    if (!startsObject) continue;
    due = offset + pieceBytes;
    yield { offset, linesBefore, opening: form === "yaml" && line.startsWith("- ") ? "items:\n" : header, closing: "" };
  }
}

/** No string spans lines, so a stray quote misleads this only to the end of its line. */
function* jsonCuts({ textPath, textSize }: Survey, pieceBytes: number): Iterable<Cut> {
  const chunk = Buffer.allocUnsafe(1 << 18);
  const state = { open: [] as string[], inString: false, isEscaped: false, lines: 0, blankFrom: 0, due: pieceBytes };
  for (let offset = 0; offset < textSize; offset += chunk.length) {
    const cuts: Cut[] = [];
    const length = readInto(chunk, textPath, offset);
    const { open } = state;
    let { inString, isEscaped, lines, blankFrom } = state;
    for (let at = 0; at < length; at++) {
      const byte = chunk[at] ?? 0;
      if (byte === NEWLINE) {
        inString = isEscaped = false;
        lines++;
        blankFrom = offset + at + 1;
      } else if (inString) {
        if (byte === 0x22 && !isEscaped) inString = false;
        isEscaped = byte === 0x5c && !isEscaped;
      } else if (byte > 0x20) {
        const list = byte === 0x7b && offset + at >= state.due && open.length <= 2 && LISTS.get(open.join(""));
        if (list) {
          cuts.push({ offset: blankFrom < 0 ? offset + at : blankFrom, linesBefore: lines, ...list });
          state.due = offset + at + pieceBytes;
        }
        blankFrom = -1;
        if (byte === 0x22) inString = true;
        else if (byte === 0x7b || byte === 0x5b) open.push(String.fromCharCode(byte));
        else if (byte === 0x7d || byte === 0x5d) open.pop();
      }
    }
    Object.assign(state, { inString, isEscaped, lines, blankFrom });
    yield* cuts;
  }
}
