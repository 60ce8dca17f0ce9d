export { findRunRoot } from "../run/root";

/** Where a workspace folder, or the CLI's working directory, keeps its team's signatures. */
export const WORKSPACE_SIGNATURES = ".prowlens/signatures.yaml";
