import * as vscode from "vscode";
import { showError } from "./messages";
import { inert } from "./safeText";

/** A row of a picker. Its texts may come from a log. */
export interface Row<T> {
  value: T;
  label: string;
  description?: string;
  detail?: string;
  icon?: vscode.ThemeIcon;
}

interface LivePickerOptions<T> {
  title: string;
  placeholder: string;
  initialQuery?: string;
  /** The rows for what has been typed so far, in the order to show them. */
  search(query: string, signal: AbortSignal): Promise<Row<T>[]> | Row<T>[];
  /** Tells when the same text may find other rows, as it does once a scan has ended. */
  onDidChange?(listener: () => void): vscode.Disposable;
  /** Called as the selection moves. */
  preview?(value: T): void;
}

type Item<T> = vscode.QuickPickItem & { value: T };

/** Lets the user choose one of a fixed list. */
export async function pickOne<T>(title: string, rows: Row<T>[]): Promise<T | undefined> {
  const options = {
    title: inert(title),
    matchOnDescription: true,
    matchOnDetail: true,
    ignoreFocusOut: mayLoseFocus(),
  };
  return (await vscode.window.showQuickPick(rows.map(toItem), options))?.value;
}

/** A picker whose rows are searched afresh at each key. */
export function pickLive<T>(options: LivePickerOptions<T>): Promise<T | undefined> {
  const picker = vscode.window.createQuickPick<Item<T>>();
  picker.title = inert(options.title);
  picker.placeholder = options.placeholder;
  picker.ignoreFocusOut = mayLoseFocus();
  picker.value = options.initialQuery ?? "";
  // VS Code would otherwise put the rows that its own matching finds first. The property is missing from its typings.
  Object.assign(picker, { sortByLabel: false });

  let searching = new AbortController();
  const search = async (keepsSelection = false): Promise<void> => {
    searching.abort();
    const { signal } = (searching = new AbortController());
    picker.busy = true;
    try {
      const rows = await options.search(picker.value, signal);
      signal.throwIfAborted();
      const movedTo = keepsSelection ? picker.activeItems.find((item) => item !== picker.items[0]) : undefined;
      picker.items = rows.map((row) => ({ ...toItem(row), alwaysShow: true }));
      const same = picker.items.find(
        ({ label, description }) => label === movedTo?.label && description === movedTo.description,
      );
      if (same) picker.activeItems = [same];
      picker.busy = false;
    } catch (error) {
      if (signal.aborted) return;
      picker.hide();
      showError(error);
    }
  };

  return new Promise((resolve) => {
    let searched = search();
    picker.onDidChangeValue(() => (searched = search()));
    // Before anything is typed, new rows would only move from under the user's eyes.
    const changes = options.onDidChange?.(() => picker.value !== "" && (searched = search(true)));
    picker.onDidChangeActive(([item]) => item && options.preview?.(item.value));
    picker.onDidAccept(async () => {
      // Enter right after typing means the best row for that text, not the row that is still on show.
      const [selected] = picker.selectedItems;
      const isStale = picker.busy && selected === picker.items[0];
      if (isStale) await searched;
      const item = isStale ? picker.items[0] : selected;
      if (!item) return;
      resolve(item.value);
      picker.hide();
    });
    picker.onDidHide(() => {
      searching.abort();
      changes?.dispose();
      picker.dispose();
      resolve(undefined);
    });
    picker.show();
  });
}

/** A page that is still loading takes the focus when it is ready, which would close a picker above it. */
function mayLoseFocus(): boolean {
  return vscode.window.tabGroups.activeTabGroup.activeTab?.input instanceof vscode.TabInputWebview;
}

function toItem<T>({ value, label, description, detail, icon }: Row<T>): Item<T> {
  return {
    value,
    label: inert(label),
    description: description && inert(description),
    detail: detail && inert(detail),
    iconPath: icon,
  };
}
