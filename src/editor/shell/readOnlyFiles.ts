import * as vscode from "vscode";

/** Makes VS Code read the text as UTF-8, whatever the user's `files.encoding`. */
const BYTE_ORDER_MARK = "\ufeff";

/**
 * Documents that are written from their URI alone. VS Code drops a content provider's tabs on a reload, but brings back
 * those of a file system, with their cursor and scroll position. The scheme needs an `onFileSystem:` activation event.
 */
export class ReadOnlyFiles implements vscode.FileSystemProvider, vscode.Disposable {
  readonly #textOf: (uri: vscode.Uri) => Promise<string>;
  readonly #versions = new Map<string, number>();
  readonly #changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly #registration: vscode.Disposable;

  readonly onDidChangeFile = this.#changed.event;

  constructor(scheme: string, textOf: (uri: vscode.Uri) => Promise<string>) {
    this.#textOf = textOf;
    const options = { isReadonly: true, isCaseSensitive: true };
    this.#registration = vscode.workspace.registerFileSystemProvider(scheme, this, options);
  }

  /** Has an open document read again. */
  refresh(uri: vscode.Uri): void {
    this.#versions.set(uri.toString(), Date.now());
    this.#changed.fire([{ type: vscode.FileChangeType.Changed, uri }]);
  }

  /** VS Code asks often, and only to see whether the file has changed, so no text is written to learn its size. */
  stat(uri: vscode.Uri): vscode.FileStat {
    return { type: vscode.FileType.File, ctime: 0, mtime: this.#versions.get(uri.toString()) ?? 0, size: 0 };
  }

  async readFile(uri: vscode.Uri): Promise<Uint8Array> {
    // A zero byte would make VS Code take the text for binary.
    return Buffer.from(BYTE_ORDER_MARK + (await this.#textOf(uri)).replaceAll("\0", "\ufffd"));
  }

  readDirectory(): [] {
    return [];
  }

  watch(): vscode.Disposable {
    return vscode.Disposable.from();
  }

  readonly createDirectory = refuse;
  readonly writeFile = refuse;
  readonly delete = refuse;
  readonly rename = refuse;

  dispose(): void {
    this.#registration.dispose();
  }
}

function refuse(uri: vscode.Uri): never {
  throw vscode.FileSystemError.NoPermissions(uri);
}
