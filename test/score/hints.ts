import { readFileSync } from "node:fs";
import { readEntries } from "../../src/log/entries";
import type { Scoring } from "./scoring";

/** A hint fits when its title, meaning or next step holds one of the report's keywords. */
export function scoreHints(file: string, { catalogue, report }: Scoring): void {
  for (const json of readFileSync(file, "utf8").trim().split("\n")) {
    const { id, line, role, keywords } = JSON.parse(json) as {
      id: string;
      line: string;
      role: string;
      keywords: string[];
    };
    const hints = [...readEntries(line.split("\n"))].flatMap(
      ({ message, component }) => catalogue.match(message, component)?.signature ?? [],
    );
    const [hint] = hints;
    const words = `${hint?.title} ${hint?.meaning} ${hint?.next}`.toLowerCase();
    const fits = hint !== undefined && keywords.some((keyword) => words.includes(keyword.toLowerCase()));
    report.check("reported lines with a fitting hint", fits, `${id}: ${hint?.id ?? "no hint"}`, 0.95);
    if (role === "cause")
      report.check("reported causes not called noise", !hints.some((one) => one.role === "noise"), id);
  }
}
