import { BACKSLASH, EQUALS, mix, QUOTE } from "./bytes";
import { CLASSES } from "./memory";

// Two hashes of a text. Its shape has only its plain words, so that it is the same for any pod, node or number. Its
// form has every character but those of ids and numbers, so that `log/` reads all lines of one form alike.

export let wordsShape: u64 = 0;
export let wordsForm: u64 = 0;

const LOWER = 1;
const UPPER = 2;
const DIGIT = 4;
const DASH = 8;
const IN_WORD = LOWER | UPPER | DIGIT | DASH;
/** Joins words into a path, an address or a name. */
const JOINER = 16;
/** Headers are told apart by how many digits they have. */
const HEADER_BYTES = 48;

export function setUpClasses(): void {
  memory.fill(CLASSES + 0x61, <u8>LOWER, 26);
  memory.fill(CLASSES + 0x41, <u8>UPPER, 26);
  memory.fill(CLASSES + 0x30, <u8>DIGIT, 10);
  store<u8>(CLASSES + 0x2d, DASH);
  const joiners = "_./:@%";
  for (let at = 0; at < joiners.length; at++) store<u8>(CLASSES + joiners.charCodeAt(at), JOINER);
}

export function readWords(from: i32, to: i32): void {
  let shape: u64 = 0;
  let form: u64 = 0;
  for (let at = from; at < to;) {
    if ((classAt(at) & IN_WORD) === 0) {
      form = rotl<u64>(form, 7) + load<u8>(at++);
      continue;
    }
    const start = at;
    let classes = 0;
    let word: u64 = 0;
    for (let next = classAt(at); (next & IN_WORD) !== 0; next = classAt(++at)) {
      classes |= next;
      word = rotl<u64>(word, 7) ^ load<u8>(at);
    }
    if ((classes & (DIGIT | DASH)) === 0 && isPlainWord(start, at, classes)) shape = mix(shape, word);
    if ((classes & DIGIT) !== 0 || (classes & (DASH | LOWER)) === (DASH | LOWER)) {
      const isInHeader = start - from < HEADER_BYTES && (classes & LOWER) === 0;
      word = (classes & DIGIT) | (classAt(start) === UPPER ? (<i32>load<u8>(start)) << 8 : 0);
      if (isInHeader) word |= (<u64>(at - start)) << 16;
    }
    form = mix(form, word);
  }
  wordsShape = shape;
  wordsForm = form;
}

/** Kubernetes's names are lower case, so such a word that is a field's value, or stands in quotes alone, is a name. */
function isPlainWord(start: i32, end: i32, classes: i32): bool {
  if (classAt(start - 1) === JOINER || (classAt(end) === JOINER && (classAt(end + 1) & IN_WORD) !== 0)) return false;
  if (classes !== LOWER) return true;
  const before = load<u8>(start - 1);
  return before !== EQUALS && !(before === QUOTE && (load<u8>(end) === QUOTE || load<u8>(end) === BACKSLASH));
}

function classAt(at: i32): i32 {
  return load<u8>(load<u8>(at), CLASSES);
}
