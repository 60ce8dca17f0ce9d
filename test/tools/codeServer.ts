import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { constants } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { PROJECT, scratchFolder } from "./paths";
import { codeServerProgram } from "./programs";

export interface CodeServerOptions {
  /** What to install into the fresh profile: this checkout, or a packaged `.vsix`. */
  install?: "checkout" | { vsix: string };
  version?: string;
  settings?: Record<string, unknown>;
  /** Reaches the extension host. */
  env?: Record<string, string>;
  /** Leaves Workspace Trust on, so that folders open in Restricted Mode. */
  restricted?: boolean;
  password?: string;
}

export interface CodeServer {
  /** Such as `http://127.0.0.1:41234`. */
  origin: string;
  stop(): Promise<void>;
}

const START_DEADLINE_MS = 60_000;
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const QUIET_SETTINGS = {
  // Without this the extension host looks up a telemetry host, despite the flag.
  "telemetry.telemetryLevel": "off",
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
  "chat.disableAIFeatures": true,
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
};

/** Starts a real VS Code server on loopback, with a fresh profile. It stops, at the latest, when this process exits. */
export async function startCodeServer(options: CodeServerOptions = {}): Promise<CodeServer> {
  const program = codeServerProgram(options.version);
  const profile = scratchFolder("editor");
  const env = {
    ...process.env,
    ...options.env,
    PATH: `${dirname(program)}${delimiter}${process.env.PATH}`,
    EXTENSIONS_GALLERY: "{}",
    PASSWORD: options.password,
  };
  const profileArgs = prepareProfile(profile, options.settings);
  if (options.install === "checkout") symlinkSync(PROJECT, join(profile, "extensions", "prowlens"));
  else if (options.install)
    execFileSync(program, [...profileArgs, "--install-extension", options.install.vsix], { env });

  const args = [
    ...["--auth", options.password ? "password" : "none", "--bind-addr", "127.0.0.1:0"],
    ...["--disable-telemetry", "--disable-update-check", ...(options.restricted ? [] : ["--disable-workspace-trust"])],
  ];
  // A process group of its own lets one signal end the server and its extension hosts.
  const server = spawn(program, [...profileArgs, ...args], { env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(server, "exit");
  const kill = (): void => killGroup(server.pid);
  process.prependOnceListener("exit", kill);
  for (const signal of STOP_SIGNALS) process.off(signal, exitOnSignal).on(signal, exitOnSignal);

  const origin = await new Promise<string>((resolve, reject) => {
    let output = "";
    const fail = (): void => reject(new Error(`code-server did not start:\n${output}`));
    for (const stream of [server.stdout, server.stderr]) {
      stream.on("data", (chunk) => {
        output += chunk;
        const address = /listening on (http:\/\/[\d.]+:\d+)\//.exec(output)?.[1];
        if (address) resolve(address);
      });
    }
    exited.then(fail, reject);
    setTimeout(fail, START_DEADLINE_MS).unref();
  });
  return {
    origin,
    async stop() {
      process.off("exit", kill);
      kill();
      await exited;
    },
  };
}

function prepareProfile(profile: string, settings: CodeServerOptions["settings"]): string[] {
  mkdirSync(join(profile, "user", "User"), { recursive: true });
  mkdirSync(join(profile, "extensions"));
  writeFileSync(join(profile, "user", "User", "settings.json"), JSON.stringify({ ...QUIET_SETTINGS, ...settings }));
  return [
    ...["--config", join(profile, "config.yaml")],
    ...["--user-data-dir", join(profile, "user"), "--extensions-dir", join(profile, "extensions")],
  ];
}

/** A signal would otherwise end this process without its exit handlers, and leave the server running. */
function exitOnSignal(signal: NodeJS.Signals): void {
  process.exit(128 + constants.signals[signal]);
}

function killGroup(leader: number | undefined): void {
  if (leader === undefined) return;
  try {
    process.kill(-leader, "SIGKILL");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
  }
}
