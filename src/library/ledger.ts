import type { Stats } from "node:fs";
import { appendFile, open } from "node:fs/promises";
import { getOrAdd } from "../model/collections";
import { parseJson, textAt } from "../prow/json";
import { orIfAbsent } from "./disk";

interface Written {
  path: string;
  /** Which version of which object the file holds. */
  version: string;
  size: number;
  modified: number;
  /** The file was there already, with the right content. It needs no download, but is not ours to change. */
  found?: true;
}

/**
 * The files that fetches have written into one folder. Every process appends a line before it gives a file its name,
 * so after a crash there may be a line without a file, but never a file without a line.
 */
export class Ledger {
  readonly #written = new Map<string, Written[]>();
  #bytesRead = 0;

  private constructor(private readonly file: string) {}

  static async read(file: string): Promise<Ledger> {
    const ledger = new Ledger(file);
    await ledger.#catchUp();
    return ledger;
  }

  paths(): string[] {
    return [...this.#written.keys()];
  }

  hasWritten(path: string): boolean {
    return this.#written.get(path)?.some((written) => !written.found) ?? false;
  }

  /** The line for a file as it is now. There is none if someone else wrote or changed it. */
  async lineFor(path: string, stats: Stats): Promise<Written | undefined> {
    const find = (): Written | undefined =>
      this.#written.get(path)?.findLast(({ size, modified }) => size === stats.size && modified === stats.mtimeMs);
    if (find() === undefined) await this.#catchUp();
    return find();
  }

  async add(line: Written): Promise<void> {
    // The first line break closes any line that a crash left unfinished.
    await appendFile(this.file, `\n${JSON.stringify(line)}\n`);
    this.#remember(line);
  }

  async #catchUp(): Promise<void> {
    const handle = await orIfAbsent(open(this.file), null);
    if (handle === null) return;
    try {
      const position = this.#bytesRead;
      const buffer = Buffer.alloc(Math.max(0, (await handle.stat()).size - position));
      await handle.read({ buffer, position });
      const whole = buffer.subarray(0, buffer.lastIndexOf("\n") + 1);
      this.#bytesRead = position + whole.length;
      for (const line of whole.toString().split("\n").filter(Boolean).map(parseJson)) {
        if (textAt(line, "path") !== null) this.#remember(line as Written);
      }
    } finally {
      await handle.close();
    }
  }

  #remember(line: Written): void {
    getOrAdd(this.#written, line.path, () => []).push(line);
  }
}
