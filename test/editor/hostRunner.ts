import Mocha from "mocha";

/** Runs bundled test files inside the extension host. */
export async function main(files: string[]): Promise<{ passes: number; failures: number }> {
  const mocha = new Mocha({ ui: "tdd", timeout: 90_000, slow: 20_000, color: false, forbidPending: true });
  for (const file of files) mocha.addFile(file);
  return new Promise((resolve) => {
    const runner = mocha.run((failures) => resolve({ passes: runner.stats?.passes ?? 0, failures }));
  });
}
