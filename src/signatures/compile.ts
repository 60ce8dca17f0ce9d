import { createHash } from "node:crypto";
import type { SignatureMatch, SignatureProblem } from "../model/signature";
import type { Catalogue } from "./catalogue";
import { isErrnoOutOfContext } from "./errno";
import { literalFinder } from "./literalFinder";
import { plainText } from "./plainText";
import type { Origin, PatternAnalysis, PreparedSignature } from "./prepared";
import { finishesWithin } from "./timeLimit";
import { type Hit, winnerOf } from "./winner";

export interface CompileOptions {
  /** Called once for each of a team's signatures that ran out of time. This catalogue no longer matches it. */
  onRunaway?(problem: SignatureProblem, id: string): void;
  /** How long one of a team's patterns may take on one entry. */
  timeLimitMs?: number;
}

/** One pattern of a signature. Most are never needed in a run, so the expressions are compiled on first use. */
interface Rule extends PatternAnalysis {
  signature: PreparedSignature;
  source: string;
  compiled?: { pattern: RegExp; unless: RegExp[] };
}

const DEFAULT_TIME_LIMIT_MS = 1000;

/** A pattern that stays just under the limit on every entry is a runaway too, so this many slow entries end it. */
const SLOW_ENTRIES_ALLOWED = 50;
const SLOW_SHARE_OF_LIMIT = 0.05;

/** Makes signatures ready to match. Those with an `origin` are a team's own, and run under a time limit. */
export function compileCatalogue(signatures: readonly PreparedSignature[], options: CompileOptions = {}): Catalogue {
  return new CompiledCatalogue(signatures, options);
}

class CompiledCatalogue implements Catalogue {
  readonly signatures: readonly PreparedSignature[];
  readonly literals: readonly string[];
  readonly #options: CompileOptions;
  readonly #byId: Map<string, PreparedSignature>;
  readonly #rulesIn: (text: string) => Set<Rule>;
  readonly #slowEntries = new Map<PreparedSignature, number>();
  readonly #stopped = new Set<PreparedSignature>();
  #fingerprint: string | undefined;

  constructor(signatures: readonly PreparedSignature[], options: CompileOptions) {
    const rules = signatures.flatMap(rulesOf);
    this.signatures = signatures;
    this.literals = [...new Set(rules.flatMap((rule) => rule.literals))];
    this.#options = options;
    this.#byId = new Map(signatures.map((signature) => [signature.id, signature]));
    this.#rulesIn = literalFinder(rules.flatMap((rule) => rule.literals.map((text): [string, Rule] => [text, rule])));
  }

  get fingerprint(): string {
    return (this.#fingerprint ??= createHash("sha256").update(JSON.stringify(this.signatures)).digest("hex"));
  }

  get intact(): boolean {
    return this.#stopped.size === 0;
  }

  get(id: string): PreparedSignature | undefined {
    return this.#byId.get(id);
  }

  match(message: string, component: string | null): SignatureMatch | undefined {
    const text = plainText(message);
    const hits: Hit[] = [];
    for (const rule of this.#rulesIn(text)) {
      const { components, origin } = rule.signature;
      if (component !== null && components.length > 0 && !components.includes(component)) continue;
      const hit = origin ? this.#applyWithinLimit(rule, text, origin) : apply(rule, text);
      if (hit) hits.push(hit);
    }
    const winner = winnerOf(hits);
    return (
      winner && { signature: winner.signature, fields: winner.fields, words: text.slice(winner.start, winner.end) }
    );
  }

  #applyWithinLimit(rule: Rule, text: string, origin: Origin): Hit | undefined {
    const { signature } = rule;
    if (this.#stopped.has(signature)) return undefined;
    // The limit costs a thread for each call, which a pattern that cannot backtrack is spared.
    if (![rule.source, ...signature.unless].some((source) => /[*+?{|]/.test(source))) return apply(rule, text);

    const limitMs = this.#options.timeLimitMs ?? DEFAULT_TIME_LIMIT_MS;
    let hit: Hit | undefined;
    const finished = finishesWithin(limitMs, () => {
      const start = performance.now();
      hit = apply(rule, text);
      if (performance.now() - start < limitMs * SLOW_SHARE_OF_LIMIT) return;
      this.#slowEntries.set(signature, (this.#slowEntries.get(signature) ?? 0) + 1);
    });
    if (!finished || (this.#slowEntries.get(signature) ?? 0) > SLOW_ENTRIES_ALLOWED) this.#stop(signature, origin);
    return hit;
  }

  #stop(signature: PreparedSignature, origin: Origin): void {
    this.#stopped.add(signature);
    const message =
      `Signature "${signature.id}" was stopped, because its pattern takes too long to match. ` +
      "Remove repetitions that can match the same text, such as .* next to .*";
    this.#options.onRunaway?.({ ...origin, message }, signature.id);
  }
}

function rulesOf(signature: PreparedSignature): Rule[] {
  return signature.patterns.flatMap((source, index) => {
    const analysis = signature.analyses[index];
    return analysis ? [{ signature, source, ...analysis }] : [];
  });
}

function apply(rule: Rule, text: string): Hit | undefined {
  const { signature, specificity } = rule;
  rule.compiled ??= { pattern: toRegExp(rule.source), unless: signature.unless.map(toRegExp) };
  const match = rule.compiled.pattern.exec(text);
  if (!match || rule.compiled.unless.some((pattern) => pattern.test(text))) return undefined;
  if (signature.origin === undefined && isErrnoOutOfContext(match)) return undefined;
  const fields = Object.fromEntries(Object.entries(match.groups ?? {}).filter(([, value]) => value));
  return { signature, specificity, start: match.index, end: match.index + match[0].length, fields };
}

/** An entry may have several lines, and `^` and `$` mean the ends of any of them. */
function toRegExp(source: string): RegExp {
  return new RegExp(source, "m");
}
