export { withDeclarations } from "./declare.ts";
export { MaskedStream } from "./masked-stream.ts";
export { MASK, Masker } from "./masker.ts";
export { renderedJson } from "./rendered.ts";
export { maskOutcome, secretsInState, secretsLeftBy } from "./report.ts";
export { declaredIn, secretsIn, secretsOfEnvironment } from "./sensitive.ts";
export { maskValue, secretsHeldBy } from "./values.ts";
