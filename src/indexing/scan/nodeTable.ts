import { isIP } from "node:net";
import type { ClusterNode } from "../../model/identity";
import type { LineReader } from "../read/lineReader";

const HEADER = /\bNAME +STATUS +ROLES +AGE +VERSION\b/;
const ROW = /(\S+) +(?:Ready|NotReady|Unknown)\S* +(\S+) +\d\w* +v\d\S*(?: +(\S+) +(\S+))?/;
const MAX_ROW_LENGTH = 500;

/** Picks the nodes out of what `kubectl get nodes` printed into a log, behind any prefix. */
export class NodeTable {
  readonly nodes: ClusterNode[] = [];
  #inTable = false;

  /** Passes the lines on unchanged. */
  *watch(lines: LineReader): Iterable<string> {
    for (let line = lines.next(); line !== undefined; line = lines.next()) {
      this.#inTable = this.#inTable ? this.#addRow(line) : line.includes("ROLES") && HEADER.test(line);
      yield line;
    }
  }

  #addRow(line: string): boolean {
    const [, name, roles = "", ...addresses] = ROW.exec(line.slice(0, MAX_ROW_LENGTH)) ?? [];
    if (name === undefined) return false;
    this.nodes.push({
      name,
      aliases: [],
      addresses: addresses.filter((address) => isIP(address) !== 0),
      controlPlane: /control-plane|master/.test(roles),
    });
    return true;
  }
}
