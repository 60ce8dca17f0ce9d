/** A GitHub repository, as `owner/name`, at a commit or a tag. */
export interface Revision {
  repository: string;
  ref: string;
}

/** What a log line says of the statement that wrote it. */
export interface Caller {
  /** The end of the file's path, such as `prober.go` or `etcdserver/apply.go`. */
  path: string;
  line: number;
  message: string;
  /** Words that its path probably holds, such as the component's name. */
  hints: string[];
  /** Where the program that wrote it may come from, the likeliest first. */
  revisions: Revision[];
}

export interface SourceCandidate {
  /** A file on disk, or a path within the repository. */
  path: string;
  line: number;
  /** Null for a file on disk. */
  url: string | null;
  /** The source line. */
  code: string;
  /** `exact`: that line logs the message. `moved`: the file logs it on another line. `name`: only the name fits. */
  fit: "exact" | "moved" | "name";
}

export interface FoundSource {
  /** The first candidate logs the message, and no other does so as well. */
  isSure: boolean;
  candidates: SourceCandidate[];
  /** What was not looked at, in whole sentences. */
  notes: string[];
}

export const FITS: Record<SourceCandidate["fit"], string> = {
  exact: "logs this message",
  moved: "logs this message, on another line than in the run",
  name: "has the name, but not the message",
};

export function blobUrl({ repository, ref }: Revision, path: string): string {
  return `https://github.com/${repository}/blob/${ref}/${path}`;
}
