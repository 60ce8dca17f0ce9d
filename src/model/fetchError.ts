type FetchErrorKind =
  "bad-link" | "unsupported" | "not-found" | "private" | "network" | "server" | "disk" | "store" | "settings";

/** A failure to find, fetch or store a run. Its message is one line that names the cause and what to do. */
export class FetchError extends Error {
  constructor(
    readonly kind: FetchErrorKind,
    message: string,
  ) {
    super(message);
    this.name = "FetchError";
  }
}
