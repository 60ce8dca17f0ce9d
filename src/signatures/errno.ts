/** The errors with which the kernel reports its own limits and refusals too, when no disk or memory is at fault. */
const BORROWED = "no space left on device|ENOSPC|disk quota exceeded|input/output error|cannot allocate memory";
const OTHERS =
  "too many open files|no file descriptors available|read-only file system|exec format error|stale (?:NFS )?file handle|" +
  "transport endpoint is not connected|address already in use|cannot assign requested address";

const BARE_ERRNO = new RegExp(`^\\W*(?:(?<borrowed>${BORROWED})|${OTHERS})$`, "i");
const IGNORED = /[,(] ?(?:ignoring|ignored|non-fatal|continuing|proceeding)(?: anyway)?(?:[:).]|$)|\bignoring error\b/i;
const PATH = /(?<![\w./:-])\/[\w.-]+\/[^\s"'`:]*/g;
const KERNEL_FILE =
  /^(?:\/host|\/rootfs)?\/(?:sys\/|proc\/(?!\w+\/(?:root|fd)\/)|dev\/(?:pts|ptmx|tty|console|kmsg|mqueue|shm))/;
const KERNEL_CALL =
  /(?<![\w./-])(?:inotify\w*|unshare|semget|shmget|msgget|mq_open|bpf|epoll_\w+|ptrace|mount\(2\)|create namespace|session key(?:ring)?)(?![\w./-])/i;

/** How much of the line, on each side of an errno, counts as its context. */
const CONTEXT_LENGTH = 500;

/**
 * An errno says why one call failed, and what that means depends on the call. So a match on nothing but an errno's text
 * is no diagnosis where the writer ignores the error, or where a borrowed errno comes from a kernel file or call.
 */
export function isErrnoOutOfContext({ 0: matched, index, input }: RegExpExecArray): boolean {
  const errno = BARE_ERRNO.exec(matched);
  if (!errno) return false;
  const before = input.slice(Math.max(0, index - CONTEXT_LENGTH), index).replace(/^[^]*\n/, "");
  const after = input.slice(index, index + CONTEXT_LENGTH).replace(/\n[^]*/, "");
  if (IGNORED.test(before + after)) return true;
  if (errno.groups?.borrowed === undefined) return false;
  // A wrapped error names its outer operations first, so the last path is the one that the call was about.
  const path = before.match(PATH)?.at(-1);
  return KERNEL_CALL.test(before) || (path !== undefined && KERNEL_FILE.test(path));
}
