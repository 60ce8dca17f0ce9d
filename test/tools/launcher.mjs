#!/usr/bin/env node
// Stands in for the VS Code executable that @vscode/test-electron starts.
import { require } from "tsx/cjs/api";

const { runSuiteInCodeServer } = require("./codeServerSuite.ts", import.meta.url);
process.exit(await runSuiteInCodeServer(process.argv.slice(2)));
