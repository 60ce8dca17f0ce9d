import { parentPort } from "node:worker_threads";
import { readTestResults, type RunReports } from "./reports";

parentPort?.on("message", (reports: RunReports) => parentPort?.postMessage(readTestResults(reports)));
