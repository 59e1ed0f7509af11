export { exportInstallation, importInstallation, summarizeInstallation } from "./export-import.ts";
