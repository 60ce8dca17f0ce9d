/**
 * Patterns see this much of each end of a huge entry, which bounds their cost. The reason is at one end or the other.
 */
const END_LENGTH = 8192;

/**
 * A message as patterns see it: quotes are plain however deeply they were escaped, and so are Go's `<`, `>` and `&`.
 */
export function plainText(message: string): string {
  const text =
    message.length > 2 * END_LENGTH ? `${message.slice(0, END_LENGTH)}\n${message.slice(-END_LENGTH)}` : message;
  if (!text.includes("\\")) return text;
  return text.replace(/\\+("|u00(?:22|26|27|3c|3e))?/g, (whole, escaped?: string) => {
    if (escaped === undefined) return whole;
    return escaped === '"' ? escaped : String.fromCharCode(parseInt(escaped.slice(1), 16));
  });
}
