import { getOrAdd } from "./collections";
import { type Issue, ISSUE_FIELDS, type IssueField } from "./issue";

/** What would format a heading. A bracket alone does not, and nearly every test's name has some. */
const MARKUP = /[\\`*_<>&~$]|(?<=\])\(/g;

/** GitHub refuses addresses of about 8 KB, and the sign-in page that it may send the user through adds to them. */
const MAX_URL_LENGTH = 6000;

/** The issue as GitHub lays out a filled form, under its title. */
export function issueMarkdown({ form, title, fields }: Issue): string {
  const sections = ISSUE_FIELDS.map((field) => `### ${headingsOf(form)[field]}\n\n${fields[field]}\n`);
  return [`# ${title.replace(MARKUP, "\\$&")}\n`, ...sections].join("\n");
}

/** Reads a draft back after the user has edited it. Text under no known heading is kept in `additional`. */
export function parseIssue(markdown: string): Issue {
  const form = /^### (?:Which (?:jobs|tests) are|Since when has it been) flaking\?/m.test(markdown)
    ? "flaking"
    : "failing";
  const lines = new Map<IssueField, string[]>();
  let field: IssueField = "additional";
  let title: string | undefined;
  for (const line of markdown.split(/\r?\n/)) {
    const heading = /^### (.*)/.exec(line)?.[1]?.trim().replace("flaking", "failing");
    const opened = ISSUE_FIELDS.find((id) => headingsOf("failing")[id] === heading);
    if (opened) field = opened;
    else if (title === undefined && field === "additional" && line.startsWith("# "))
      title = unescaped(line.slice(2).trim());
    else getOrAdd(lines, field, () => []).push(line);
  }
  const fields = Object.fromEntries(ISSUE_FIELDS.map((id) => [id, (lines.get(id) ?? []).join("\n").trim()]));
  return { form, title: title ?? "", fields: fields as Issue["fields"] };
}

/** The address of the prefilled form. The longest fields are left out until it fits. */
export function issueFormUrl(repository: string, { form, title, fields }: Issue): { url: string; leftOut: string[] } {
  const longestFirst = ISSUE_FIELDS.toSorted((a, b) => fields[b].length - fields[a].length);
  for (let dropped = 0; ; dropped++) {
    const kept = Object.fromEntries(longestFirst.slice(dropped).map((id) => [id, fields[id]]));
    const query = encodeQuery({ template: `${form}-test.yaml`, title: title.slice(0, 256), ...kept });
    const url = `https://github.com/${repository}/issues/new?${query}`;
    if (url.length <= MAX_URL_LENGTH || dropped === longestFirst.length) {
      return { url, leftOut: longestFirst.slice(0, dropped).map((id) => headingsOf(form)[id]) };
    }
  }
}

export function issueSearchUrl(repository: string, phrase: string): string {
  return `https://github.com/${repository}/issues?${encodeQuery({ q: `is:issue "${phrase}"` })}`;
}

/** Encodes brackets too, and never throws on half a character, as `encodeURIComponent` does. */
export function encodeQuery(parameters: Record<string, string>): string {
  return new URLSearchParams(parameters).toString();
}

function unescaped(markdown: string): string {
  return markdown.replace(/\\([!-/:-@[-`{-~])/g, "$1");
}

function headingsOf(form: Issue["form"]): Record<IssueField, string> {
  return {
    jobs: `Which jobs are ${form}?`,
    tests: `Which tests are ${form}?`,
    since: `Since when has it been ${form}?`,
    testgrid: "Testgrid link",
    reason: "Reason for failure (if possible)",
    additional: "Anything else we need to know?",
    sigs: "Relevant SIG(s)",
  };
}
