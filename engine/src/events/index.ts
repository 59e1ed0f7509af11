export { type EventRequest, sendEvent } from "./send.ts";
