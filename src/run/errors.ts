const PLAIN_WORDS: Record<string, string> = {
  EACCES: "permission denied",
  EPERM: "permission denied",
  ENOENT: "no such file or folder",
  ENOTDIR: "no such file or folder",
  ELOOP: "its links form a loop",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EROFS: "the disk is read-only",
  ENAMETOOLONG: "its name is too long",
};

/** The cause of an I/O error, without the system call and the absolute path that Node adds to its message. */
export function causeOf(error: unknown): string {
  return PLAIN_WORDS[codeOf(error)] ?? (error instanceof Error ? error.message : String(error));
}

export function isDiskFull(error: unknown): boolean {
  return ["ENOSPC", "EDQUOT"].includes(codeOf(error));
}

export function codeOf(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}
