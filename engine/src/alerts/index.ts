export { type AlertDestination, type AlertMessage, oneLine } from "./message.ts";
export { raiseAlert } from "./raise.ts";
