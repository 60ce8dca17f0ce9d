import { type Form, formOf } from "../../log/objects/form";
import { isTableHeader } from "../../log/objects/table";
import { getOrAdd } from "../../model/collections";
import type { PartJob, Survey } from "../facts";
import { LineReader, NEWLINE, readInto, readRange } from "../read/lineReader";

/** Parsing holds several times as much as the text, which should be gone before the collector has to move it. */
const PIECE_BYTES = 1 << 19;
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

const forms = new WeakMap<Survey, Form | null>();

export function formOfDump(survey: Survey): Form | null {
  return getOrAdd(forms, survey, () =>
    formOf(readRange({ path: survey.textPath, from: 0, to: HEAD_BYTES }).toString()),
  );
}

/** Cuts a long dump between its objects, so that it is never held whole, and gives the pieces that start in the job. */
export function* piecesOf(job: PartJob, pieceBytes = PIECE_BYTES): Iterable<PartJob> {
  const { textSize } = job.survey;
  const form = textSize > pieceBytes ? formOfDump(job.survey) : null;
  let start: Cut = { offset: 0, linesBefore: 0, opening: "", closing: "" };
  const pieceUpTo = (to: number, after: string): PartJob[] => {
    const frame = { before: start.opening, after, linesBefore: start.linesBefore };
    return start.offset >= job.from ? [{ ...job, from: start.offset, to, frame }] : [];
  };
  const cuts =
    form === null ? [] : form === "json" ? jsonCuts(job.survey, pieceBytes) : lineCuts(job.survey, form, pieceBytes);
  for (const cut of cuts) {
    yield* pieceUpTo(cut.offset, cut.closing);
    start = cut;
    if (start.offset >= job.to) return;
  }
  yield* pieceUpTo(textSize, "");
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

function* jsonCuts({ textPath, textSize }: Survey, pieceBytes: number): Iterable<Cut> {
  const chunk = Buffer.allocUnsafe(1 << 18);
  const state: JsonState = { open: [], inString: false, isEscaped: false, lines: 0, blankFrom: 0, due: pieceBytes };
  for (let offset = 0; offset < textSize; offset += chunk.length)
    yield* jsonCutsIn(chunk.subarray(0, readInto(chunk, textPath, offset)), offset, state, pieceBytes);
}

interface JsonState {
  open: string[];
  inString: boolean;
  isEscaped: boolean;
  lines: number;
  /** Where the line began, while it has had only white space, or else -1. */
  blankFrom: number;
  due: number;
}

/** No string spans lines, so a stray quote misleads this only to the end of its line. */
function jsonCutsIn(chunk: Buffer, offset: number, state: JsonState, pieceBytes: number): Cut[] {
  const cuts: Cut[] = [];
  const { open } = state;
  let { inString, isEscaped, lines, blankFrom } = state;
  for (let at = 0, last = chunk.length - 1; at <= last; at++) {
    let byte = chunk[at] ?? 0;
    // Nearly all of a dump is indentation and the insides of strings.
    if (!inString) while (byte === 0x20 && at < last) byte = chunk[++at] ?? 0;
    else if (!isEscaped) while (byte > 0x22 && byte !== 0x5c && at < last) byte = chunk[++at] ?? 0;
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
  return cuts;
}
