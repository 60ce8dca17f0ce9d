import { LRUCache } from "lru-cache";
import { getOrAdd } from "./collections";

/** Remembers a result for as long as its key lives, so that a closed run frees what was worked out about it. */
export function memoize<Key extends object, Rest extends unknown[], Value>(
  compute: (key: Key, ...rest: Rest) => Value,
): (key: Key, ...rest: Rest) => Value {
  const values = new WeakMap<Key, { value: Value }>();
  // The box lets `undefined` be remembered too.
  return (key, ...rest) => getOrAdd(values, key, () => ({ value: compute(key, ...rest) })).value;
}

/** Like `memoize`, for a result that also depends on a second value. */
export function memoizeByPair<Key extends object, Second, Value>(
  compute: (key: Key, second: Second) => Value,
): (key: Key, second: Second) => Value {
  const valuesOf = memoize<Key, [], Map<Second, Value>>(() => new Map());
  return (key, second) => getOrAdd(valuesOf(key), second, () => compute(key, second));
}

const RECENT_TEXT_LENGTH = 1 << 21;

/** Remembers the results for the last few thousand messages. A log repeats them, and several questions read each. */
export function memoizeRecent<Value extends NonNullable<unknown>>(
  compute: (text: string) => Value,
): (text: string) => Value {
  const values = new LRUCache<string, Value>({
    maxSize: RECENT_TEXT_LENGTH,
    sizeCalculation: (_, text) => text.length + 1,
  });
  return (text) => getOrAdd(values, text, () => compute(text));
}
