const HEAD_LENGTH = 6000;
const TAIL_LENGTH = 2000;
const ESCAPED_QUOTE = /(?<!\\)\\+"/g;

/**
 * The part of a message that is searched for names, with escaped quotes made plain. A long message keeps its start and
 * its end, where klog puts its fields and the kernel its verdict. The cuts fall between words, so no name is shortened.
 */
export function excerptOf(message: string): string {
  if (message.length <= HEAD_LENGTH + TAIL_LENGTH) return message.replace(ESCAPED_QUOTE, '"');
  const head = message.slice(0, message.lastIndexOf(" ", HEAD_LENGTH) + 1);
  const tailStart = message.indexOf(" ", message.length - TAIL_LENGTH);
  return `${head}\n${tailStart < 0 ? "" : message.slice(tailStart)}`.replace(ESCAPED_QUOTE, '"');
}
