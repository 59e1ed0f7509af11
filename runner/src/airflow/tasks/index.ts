export type { PythonTaskCall } from "./call.ts";
export { runPythonCall } from "./run-python-call.ts";
export { answerSecrets } from "./secrets.ts";
