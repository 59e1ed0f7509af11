export { DagFolder } from "./folder.ts";
