export const SECRET_MASK = "[masked]";

const KIND_OF_KEY = "api|access|private|secret|account|certificate|signing|encryption";
const SECRET_WORD = `(?:passw(?:or)?d|passphrase|token|credentials?|secret|key[_-]data|(?:${KIND_OF_KEY})[_-]?key)`;
/** Backslashes come before a quote in a message that quotes another. */
const ASSIGNED = String.raw`(?:\\*["'])?\s{0,3}[:=]\s{0,3}(?:\\*["'])?`;
/** Kubernetes logs the name of a Secret, as in `secret="ns/name"`, far more often than a secret. */
const NOT_A_NAME = String.raw`(?![a-z][a-z\d.-]*[/-][a-z\d./-]+(?:[\s"'\\,]|$))`;
/** In "failed to fetch token: connection refused", what follows the colon is a word of the message. */
const NOT_A_SENTENCE = String.raw`(?!(?<!passw(?:or)?d): [a-z]+(?:[\s,:."]|$))`;

/** What the first group matches stays, and the rest is masked. A cut line may hold only the start of a key. */
const SECRETS: RegExp[] = [
  /(-----BEGIN [A-Z ]*PRIVATE KEY-----)[^]*?(?=-----END|$)/g,
  /(\b(?:Bearer|Authorization\\*"?:\s?\[?\\*"?(?:Basic|token)) )[\w.~+/=-]{8,}/gi,
  /(:\/\/[^\s/:@]{0,200}:)[^\s/@]+(?=@)/g,
  /([?&](?:sig|signature|x-(?:amz|goog)-signature|key)=)[^\s&"'\\]+/gi,
  /()\beyJ[\w-]{8,}(?:\.[\w-]*){0,2}/g,
  /()\b(?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|ya29\.|AIza|sha256~|LS0tLS1CRUdJT)[\w.+/=-]{8,}/g,
  /()\b(?:AKIA|ASIA)[A-Z\d]{12,}/g,
  // A bootstrap token of kubeadm.
  /()(?<![\w./-])[a-z\d]{6}\.(?=[a-z]*\d)[a-z\d]{16}(?![\w./-])/g,
  new RegExp(String.raw`(secret${ASSIGNED})${NOT_A_NAME}[^\s"'\\,;&[]{6,}`, "gi"),
  new RegExp(String.raw`(${SECRET_WORD}(?<!secret)\\*["']?\s?[:=]\s?\\*")[^"\\\n]+`, "gi"),
  new RegExp(
    String.raw`(${SECRET_WORD}(?<!secret)${NOT_A_SENTENCE}${ASSIGNED})(?!true\b|false\b)[^\s"'\\,;&[]{3,}`,
    "gi",
  ),
  new RegExp(String.raw`(--[\w-]{0,40}${SECRET_WORD} )[^\s"'-]\S{2,}`, "gi"),
];

/** Hides tokens, keys and passwords, by their shape or by the name that they are assigned to. */
export function maskSecrets(text: string): string {
  return SECRETS.reduce((masked, pattern) => masked.replace(pattern, `$1${SECRET_MASK}`), text);
}

/** Whether a variable or flag of this name holds a secret, and not the path or the lifetime of one. */
export function isSecretName(name: string): boolean {
  return new RegExp(`${SECRET_WORD}$`, "i").test(name);
}
