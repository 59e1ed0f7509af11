import { z } from "zod";
import { dag } from "../index.ts";

const params = z.object({ id: z.string(), full: z.boolean().default(false) });

dag("right", { params, webhooks: { w: { rules: [{ params: { id: "body.id", full: { value: true } } }] } } }, () => {});
// @ts-expect-error: id is required.
dag("missing", { params, webhooks: { w: { rules: [{ params: { full: "body.full" } }] } } }, () => {});
// @ts-expect-error: there is no such param.
dag("unknown", { params, webhooks: { w: { rules: [{ params: { id: "body.id", ful: "body.full" } }] } } }, () => {});
// @ts-expect-error: a constant has its param's type.
dag("constant", { params, webhooks: { w: { rules: [{ params: { id: { value: 1 } } }] } } }, () => {});
// @ts-expect-error: a path begins with body or headers.
dag("path", { params, webhooks: { w: { rules: [{ params: { id: "data.id" } }] } } }, () => {});
