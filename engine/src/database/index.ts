export { fromJson } from "./stored-json.ts";
