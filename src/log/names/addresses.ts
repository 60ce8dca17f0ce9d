import { entity, rule, type Rule } from "./rule";

const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
const GROUP = "[0-9a-f]{1,4}";

/** Sources of regular expressions without groups. */
export const IPV4 = String.raw`(?<![\w.])${OCTET}(?:\.${OCTET}){3}(?!\w|\.\w)`;
export const IPV6 =
  String.raw`(?<![\w:.])(?=[0-9a-f]{0,4}:[0-9a-f:])` +
  String.raw`(?:(?:${GROUP}:){7}${GROUP}|(?:${GROUP}(?::${GROUP}){0,6})?::${GROUP}(?::${GROUP}){0,6})` +
  String.raw`(?!\w|:\w|\.\d)`;

/** A range such as `10.0.0.0/24`, and the address that means "any", name no machine. */
export const ADDRESS_RULES: Rule[] = [
  rule(".", String.raw`(${IPV4})(?!/\d\d?\b)(:\d{1,5}\b)?`, (ip, port) =>
    ip === "0.0.0.0" && !port ? [] : entity("address", ip + port),
  ),
  rule(":", String.raw`(${IPV6})(?!/\d{1,3}\b)(?:\](:\d{1,5})\b)?`, (ip, port) =>
    /\d/.test(ip) ? entity("address", port ? `[${ip}]${port}` : ip) : [],
  ),
];
