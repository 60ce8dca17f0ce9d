import Mocha from "mocha";

/** Runs the bundled suites inside the extension host. */
export async function main(bundle: string): Promise<{ passes: number; failures: number }> {
  const mocha = new Mocha({ ui: "tdd", timeout: 90_000, slow: 20_000, color: false, forbidPending: true });
  mocha.addFile(bundle);
  return new Promise((resolve) => {
    const runner = mocha.run((failures) => resolve({ passes: runner.stats?.passes ?? 0, failures }));
  });
}
