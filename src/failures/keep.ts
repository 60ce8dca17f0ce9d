export const MAX_LINE = 4000;

/** A copy to keep. A slice of a string would keep the whole chunk that it was read from in memory. */
export function keep(text: string, limit = MAX_LINE): string {
  return Buffer.from(text.slice(0, limit)).toString();
}
