export { type Alert, ALERT_KINDS, type AlertKind } from "./alert.ts";
