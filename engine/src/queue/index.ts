export type { Consumer, Delivery } from "./queue.ts";
