/** Remembers a result for as long as its key lives, so that a closed run frees what was worked out about it. */
export function memoize<Key extends object, Rest extends unknown[], Value>(
  compute: (key: Key, ...rest: Rest) => Value,
): (key: Key, ...rest: Rest) => Value {
  const values = new WeakMap<Key, { value: Value }>();
  return (key, ...rest) => {
    const known = values.get(key) ?? { value: compute(key, ...rest) };
    values.set(key, known);
    return known.value;
  };
}
