import assert from "node:assert/strict";
import { currentNames, type Names, promisedNames } from "../../support/publicNames";

suite("public names only grow", () => {
  let current: Names;
  suiteSetup(async () => (current = await currentNames()));

  for (const [kind, promised] of Object.entries(promisedNames())) {
    test(kind, () => {
      const gone = promised.filter((name) => !current[kind]?.includes(name));
      assert.deepEqual(gone, [], `Other programs rely on these, so keep them: ${gone.join(", ")}`);
    });
  }

  test("every command that prints JSON has its fields on the list", () => {
    const printing = current.flags?.flatMap((flag) => /^(.+) --json$/.exec(flag)?.[1] ?? []) ?? [];
    assert.deepEqual(
      printing.filter((command) => !promisedNames()[`JSON of ${command}`]?.length),
      [],
    );
  });
});
