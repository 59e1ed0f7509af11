export { type Event, type EventUse, listEvents, listEventUses, readEventData } from "./reads.ts";
export { type EventRequest, sendEvent } from "./send.ts";
export { takeEvent } from "./take.ts";
