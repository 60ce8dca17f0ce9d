import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

/** Each folder of `src/`, and the folders that it may import besides `model`. */
const LAYERS = {
  model: [],
  log: [],
  signatures: ["log"],
  failures: ["log"],
  run: ["log"],
  indexing: ["log", "signatures", "failures", "run"],
  analysis: ["log", "signatures", "failures", "run", "indexing"],
  engine: ["log", "signatures", "failures", "run", "indexing", "analysis"],
  prow: [],
  library: ["prow", "engine"],
  agents: ["library", "engine"],
  editor: ["agents", "library", "engine"],
  webview: [],
  cli: ["agents", "library", "engine"],
};
const PURE_LAYERS = ["model", "log", "signatures", "failures", "webview"];

function layerRule(layer, allowed) {
  const forbidden = Object.keys(LAYERS).filter((other) => ![layer, "model", ...allowed].includes(other));
  const patterns = [
    {
      regex: `^(\\.\\./)+(${forbidden.join("|")})/`,
      message: `${layer}/ may import only ${["model", ...allowed].join(", ")}.`,
    },
  ];
  if (layer !== "editor") patterns.push({ regex: "^vscode$", message: "Only editor/ may import vscode." });
  if (PURE_LAYERS.includes(layer)) {
    patterns.push({
      regex: "^(node:)?(fs|https?|net|child_process|worker_threads)(/|$)",
      message: `${layer}/ does no I/O.`,
    });
  }
  return { files: [`src/${layer}/**/*.ts`], rules: { "no-restricted-imports": ["error", { patterns }] } };
}

export default typescript.config(
  { ignores: ["dist", "out", ".vscode-test"] },
  js.configs.recommended,
  typescript.configs.strict,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: "error" } },
  {
    files: ["src/**/*.ts"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/no-unsafe-argument": "error",
      "@typescript-eslint/no-unsafe-assignment": "error",
      "@typescript-eslint/no-unsafe-member-access": "error",
      "@typescript-eslint/no-unsafe-return": "error",
    },
  },
  // AssemblyScript has built-in types that only its own compiler knows, and that checks them.
  { files: ["src/indexing/assembly/**/*.ts"], ...typescript.configs.disableTypeChecked },
  ...Object.entries(LAYERS).map(([layer, allowed]) => layerRule(layer, allowed)),
);
