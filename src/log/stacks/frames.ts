import { baseName } from "../../model/places";
import type { Frame, Stack } from "../../model/stacks";

const STANDARD_LIBRARY = new RegExp(
  "^(?:panic$|(?:runtime|testing|sync|internal|os|syscall|time|net|io|context|reflect|bufio|bytes|crypto|database|" +
    "encoding|compress|container|log|fmt|sort|slices|maps|strings|iter|unique|regexp|math|text|vendor)[./])",
);
/** What runs tests or polls for them, and is never what the test is about. */
const HARNESS = /\bonsi\/(?:ginkgo|gomega)|stretchr\/testify|apimachinery\/pkg\/util\/(?:wait|runtime)\.|^main\.main$/;
const DEPENDENCY = /@v\d|\/vendor\//;
const HOSTS_OF_MANY = /^(?:github\.com|gitlab\.com|bitbucket\.org|golang\.org)\//;

/** The first frame in the project: that is, in the module of the outermost frame that is nobody else's code. */
export function projectFrame({ frames }: Stack, project: string | null = null): Frame | undefined {
  const own = frames.filter(isOwnCode);
  const module = project ?? moduleOf(own.findLast(({ location }) => !DEPENDENCY.test(location)));
  return own.find((frame) => moduleOf(frame) === module && !DEPENDENCY.test(frame.location));
}

/** The frame to name a stack by, also when none of it is in the project. */
export function tellingFrame(stack: Stack, project: string | null): Frame | undefined {
  const { frames } = stack;
  return projectFrame(stack, project) ?? frames.find(isOwnCode) ?? frames.find(isAboveRuntime) ?? frames[0];
}

export function moduleOf(frame: Frame | undefined): string | null {
  if (!frame) return null;
  const path = frame.call.replace(/(?:_test)?\.[^/]*$/, "");
  return path.split("/", HOSTS_OF_MANY.test(path) ? 3 : /^[^/]*\./.test(path) ? 2 : 1).join("/");
}

export function isAboveRuntime({ call }: Frame): boolean {
  return !/^(?:runtime|internal\/[\w/]+)\.|^sync\.runtime_|^panic$/.test(call);
}

/** Such as `queue.(*Queue).Drain (queue.go:35)`. */
export function frameText({ call, location }: Frame): string {
  return `${baseName(call)} (${baseName(location)})`;
}

function isOwnCode({ call }: Frame): boolean {
  return !STANDARD_LIBRARY.test(call) && !HARNESS.test(call);
}
