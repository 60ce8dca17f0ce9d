import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { type IGrammar, INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

const GRAMMAR_FILE = join(__dirname, "../../../syntaxes/prowlog.tmLanguage.json");
/** VS Code colours no longer line. */
const LONGEST_LINE = 20_000;
const SCOPES = {
  error: "token.error-token",
  warning: "token.warn-token",
  info: "token.info-token",
  time: "constant.numeric.time",
  host: "entity.name.type.host",
  unit: "entity.name.function.unit",
  source: "entity.name.type.source",
  key: "variable.key",
  id: "constant.language",
  string: "string.quoted",
  step: "keyword.control",
  pass: "markup.inserted",
  dim: "comment.other",
};
type Colours = Partial<Record<keyof typeof SCOPES, string[]>>;

const ID = "5d".repeat(32);
const UID = "0b1c2d3e-1111-4222-8333-444455556666";
const KLOG = 'E0304 10:00:01.000200     812 sync.go:77] "Sync failed" pod="shop/web-0"';
const KLOG_COLOURS: Colours = { error: ["E0304"], source: ["sync.go:77"], warning: [] };

suite("grammar", () => {
  let grammar: IGrammar;

  suiteSetup(async () => {
    await loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
    const registry = new Registry({
      onigLib: Promise.resolve({ createOnigScanner, createOnigString }),
      loadGrammar: async () => parseRawGrammar(readFileSync(GRAMMAR_FILE, "utf8"), GRAMMAR_FILE),
    });
    const loaded = await registry.loadGrammar("source.prowlog");
    assert.ok(loaded);
    grammar = loaded;
  });

  /** Compares all the text that has each of the given colours. */
  function check(line: string, expected: Colours): void {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, INITIAL);
    const textIn = (scope: string): string[] =>
      tokens
        .filter(({ scopes }) => scopes.at(-1)?.startsWith(scope))
        .map(({ startIndex, endIndex }) => line.slice(startIndex, endIndex).trim());
    const colours = Object.entries(SCOPES).filter(([colour]) => colour in expected);
    assert.deepEqual(Object.fromEntries(colours.map(([colour, scope]) => [colour, textIn(scope)])), expected);
    assert.equal(ruleStack.depth, 1, "Nothing stays open for the next line.");
  }

  const cases: Record<string, [string, Colours]> = {
    klog: [
      KLOG,
      { ...KLOG_COLOURS, time: ["10:00:01.000200"], key: ["pod"], string: ['"Sync failed"', '"shop/web-0"'] },
    ],
    "a klog warning": ["W0304 10:00:01.000200 1 a.go:1] slow", { warning: ["W0304"], error: [] }],
    "klog in the journal": [
      `Mar 04 10:00:01.000300 node-a kubelet[812]: ${KLOG}`,
      { ...KLOG_COLOURS, time: ["Mar 04 10:00:01.000300", "10:00:01.000200"], host: ["node-a"], unit: ["kubelet"] },
    ],
    "logfmt in the journal": [
      `Mar  4 10:00:01 node-a containerd[9]: time="2026-03-04T10:00:01Z" level=error msg="stop \\"${ID}\\" failed"`,
      { error: ["error"], key: ["time", "level", "msg"], id: [ID], unit: ["containerd"] },
    ],
    "short-iso": ["2026-03-04T10:00:01+0000 node-a crio[3]: up", { host: ["node-a"], unit: ["crio"] }],
    "short-full": ["Wed 2026-03-04 10:00:01 UTC node-a crio[3]: up", { time: ["Wed 2026-03-04 10:00:01 UTC"] }],
    "short-unix": ["1772618401.000200 node-a crio[3]: up", { time: ["1772618401.000200"], host: ["node-a"] }],
    "short-monotonic": ["[   12.000200] node-a crio[3]: up", { time: ["[   12.000200]"], host: ["node-a"] }],
    "RFC 5424": [`2026-03-04T10:00:01+00:00 node-a kubelet 812 - - ${KLOG}`, { ...KLOG_COLOURS, unit: ["kubelet"] }],
    dmesg: ["[ 12.000200] Out of memory: Killed process 7", { error: ["Out of memory", "Killed process"] }],
    "dmesg -T": ["[Wed Mar  4 10:00:01 2026] eth0: up", { time: ["[Wed Mar  4 10:00:01 2026]"] }],
    "klog in CRI": [`2026-03-04T10:00:01.5Z stderr F ${KLOG}`, { ...KLOG_COLOURS, dim: ["stderr F", "812"] }],
    "klog in docker's JSON": [JSON.stringify({ log: `${KLOG}\n`, stream: "stderr" }), KLOG_COLOURS],
    "klog in the journal's JSON": [JSON.stringify({ _PID: "812", MESSAGE: KLOG }), KLOG_COLOURS],
    "bootstrap.py, whose W is no warning": [`W0304 10:00:02.000] ${KLOG}`, KLOG_COLOURS],
    "zap JSON": [
      '{"level":"warn","ts":"2026-03-04T10:00:01.5Z","caller":"wal/wal.go:8","msg":"slow"}',
      { warning: ["warn"], time: ["2026-03-04T10:00:01.5Z"], source: ["wal/wal.go:8"] },
    ],
    "klog JSON": ['{"ts":1772618401000.2,"v":0}', { time: ["1772618401000.2"], key: ['"ts"', '"v"'] }],
    "zap console": ["2026-03-04T10:00:01.5Z\tERROR\tsetup\tno luck", { error: ["ERROR"], host: [] }],
    capnslog: ["2026-03-04 10:00:01.000200 W | wal: slow", { warning: ["W"] }],
    kubetest: ["2026/03/04 10:00:01 main.go:3: Up", { time: ["2026/03/04 10:00:01"], source: ["main.go:3"] }],
    audit: [`{"auditID":"${UID}","verb":"get"}`, { key: ['"auditID"', '"verb"'], id: [UID] }],
    "ci-operator in colour": [
      "\x1b[31mERRO\x1b[0m[2026-03-04T10:00:01Z] Some steps failed",
      { error: ["ERRO"], dim: ["\x1b[31m", "\x1b[0m"], time: ["2026-03-04T10:00:01Z"] },
    ],
    e2e: ["Mar  4 10:00:01.200: INFO: pod is up: yes", { info: ["INFO"], time: ["Mar  4 10:00:01.200"], host: [] }],
    "a Ginkgo step": [
      "  \x1b[1mSTEP:\x1b[0m wait @ 03/04/26 10:00:01.2",
      { step: ["STEP:"], time: ["03/04/26 10:00:01.2"] },
    ],
    "a Ginkgo failure": ["• [FAILED] [1.2 seconds]", { error: ["• [FAILED]"] }],
    "a Ginkgo v1 failure": ["• Failure [1.2 seconds]", { error: ["• Failure"] }],
    "a passing suite": ["SUCCESS! -- 3 Passed | 0 Failed", { pass: ["SUCCESS!"], error: [] }],
    "go test": ["    --- FAIL: TestCart/empty (0.01s)", { error: ["--- FAIL: TestCart/empty"] }],
    "a panic": ["panic: boom", { error: ["panic:"] }],
    "ids and addresses": [
      `/kubepods/pod${UID} at 10.0.0.7:80 or [fd00::7]:80`,
      { id: [UID, "10.0.0.7:80", "[fd00::7]:80"] },
    ],
    "words that only look like levels": ['I0304 10:00:01.0 1 a.go:1] "ERROR is off" ON_ERROR=1', { error: [] }],
    "a line cut inside a string": [`${KLOG} err="cut he`, KLOG_COLOURS],
  };
  for (const [name, [line, expected]] of Object.entries(cases)) {
    test(`colours ${name}`, () => check(line, expected));
  }

  for (const filler of ["a", "a.", '\\"', ' "', "1", "1.", "k=v ", "[", " ", "a/b-", "\x1b["]) {
    test(`colours both ends of a long line of ${JSON.stringify(filler)}`, () => {
      const padding = filler.repeat((LONGEST_LINE - 200) / filler.length);
      check(`${KLOG} ${padding} ${ID}`, { error: ["E0304"], id: [ID] });
    });
  }
});
