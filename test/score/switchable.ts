// A build of the ranking in which each of its conditions can be taken out.
import { createRequire } from "node:module";
import { join, relative, resolve } from "node:path";
import { build } from "esbuild";
import ts from "typescript";
import type { RunIndex } from "../../src/indexing/runIndex";
import type { Cause } from "../../src/model/answers";

export interface Condition {
  place: string;
  text: string;
  /** The value with which it has no effect. */
  neutral: boolean;
}

export interface Switchable {
  conditions: Condition[];
  /** `used` gets the conditions that did not have their neutral value. It throws if the ranking does not end. */
  causesWithout(index: RunIndex, removed: ReadonlySet<number>, used?: Set<number>): Promise<Cause[]>;
}

const PROJECT = resolve(__dirname, "../..");
const RANKING = /src[\\/]analysis[\\/](?:causes|clues|ranking)[\\/]/;
const MOST_EVALUATIONS = 30_000_000;
/** What was worked out with other conditions must not be remembered. */
const FORGETFUL_MEMO = `
  import { getOrAdd } from "./collections";
  const forgetful = (create) => (compute) => {
    let values, trial;
    return (key, ...rest) => {
      if (trial !== hooks.trial) [values, trial] = [create(), hooks.trial];
      return getOrAdd(values, key, () => [compute(key, ...rest)])[0];
    };
  };
  export const memoize = forgetful(() => new WeakMap());
  export const memoizeRecent = forgetful(() => new Map());
  export function memoizeByPair(compute) {
    const valuesOf = memoize(() => new Map());
    return (key, second) => getOrAdd(valuesOf(key), second, () => compute(key, second));
  }`;

export async function switchableRanking(): Promise<Switchable> {
  const entry = join(PROJECT, "src/analysis/causes/causes.ts");
  const program = ts.createProgram([entry], {
    strict: true,
    target: ts.ScriptTarget.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
  });
  const conditions: Condition[] = [];
  const marked = new Map(
    program
      .getSourceFiles()
      .filter(({ fileName }) => RANKING.test(fileName))
      .map((file) => [resolve(file.fileName), withHooks(file, program.getTypeChecker(), conditions)]),
  );
  marked.set(join(PROJECT, "src/model/memo.ts"), FORGETFUL_MEMO);
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    platform: "node",
    mainFields: ["module", "main"],
    plugins: [
      {
        name: "switchable",
        setup: (bundler) =>
          bundler.onLoad({ filter: /\.ts$/ }, ({ path }) =>
            marked.has(path) ? { contents: marked.get(path), loader: "ts" } : undefined,
          ),
      },
    ],
  });

  const state = { removed: new Set() as ReadonlySet<number>, used: undefined as Set<number> | undefined, left: 0 };
  const hooks = {
    trial: 0,
    pass(id: number, value: unknown) {
      if (state.left-- < 0) throw new Error("The ranking does not end.");
      const neutral = conditions[id]?.neutral;
      if (Boolean(value) === neutral) return value;
      state.used?.add(id);
      return state.removed.has(id) ? neutral : value;
    },
  };
  const module = { exports: {} as { findCauses(index: RunIndex): Promise<Cause[]> } };
  new Function("module", "require", "hooks", outputFiles[0]?.text ?? "")(module, createRequire(entry), hooks);
  return {
    conditions,
    causesWithout(index, removed, used) {
      Object.assign(state, { removed, used, left: MOST_EVALUATIONS });
      hooks.trial++;
      return module.exports.findCauses(index);
    },
  };
}

/** Wraps each operand of `&&` and `||`, and each test of an `if`, a `?:` or a filter that has no such operands. */
function withHooks(file: ts.SourceFile, checker: ts.TypeChecker, conditions: Condition[]): string {
  const insertions: [at: number, text: string][] = [];
  const mark = (node: ts.Expression, neutral: boolean): void => {
    const line = file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
    const place = `${relative(join(PROJECT, "src/analysis"), file.fileName)}:${line}`;
    insertions.push([node.getStart(), ` hooks.pass(${conditions.length}, `], [node.end, ")"]);
    conditions.push({ place, text: node.getText().replace(/\s+/g, " "), neutral });
  };
  const operatorOf = (node: ts.Node) => (ts.isBinaryExpression(node) ? node.operatorToken.kind : undefined);
  const visit = (node: ts.Node): void => {
    const isAnd = operatorOf(node) === ts.SyntaxKind.AmpersandAmpersandToken;
    if (ts.isBinaryExpression(node) && (isAnd || operatorOf(node) === ts.SyntaxKind.BarBarToken)) {
      // One of another type stands for its value, or only keeps the next from reading what is not there.
      for (const side of [node.left, node.right])
        if (
          operatorOf(side) !== operatorOf(node) &&
          checker.typeToString(checker.getTypeAtLocation(side)) === "boolean"
        )
          mark(side, isAnd);
    } else if (ts.isIfStatement(node) && operatorOf(node.expression) !== ts.SyntaxKind.BarBarToken) {
      mark(node.expression, false);
    } else if (ts.isConditionalExpression(node)) mark(node.condition, false);
    else if (ts.isCallExpression(node) && node.expression.getText().endsWith(".filter")) {
      const [test] = node.arguments;
      if (test && ts.isArrowFunction(test) && !ts.isBlock(test.body)) mark(test.body, true);
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
  return insertions
    .sort(([a], [b]) => a - b)
    .reduceRight((text, [at, inserted]) => text.slice(0, at) + inserted + text.slice(at), file.text);
}
