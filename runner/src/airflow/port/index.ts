export { portFile, type Ported } from "./port-file.ts";
