import type { Fact } from "../model/facts";
import { keyOfPlace } from "../model/places";
import { print } from "./terminal";

export function printFacts(facts: readonly Fact[], indent: string): void {
  for (const { label, text, at } of facts)
    print(indent, ["bold", `${label}: `], text, ["cyan", at ? `  ${keyOfPlace(at)}` : ""]);
}
