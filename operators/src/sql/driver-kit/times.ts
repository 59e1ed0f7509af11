import { sqlValues } from "../values.ts";

/** "2026-03-04 05:06:07.5". `fraction` is the digits after the point, of which a Date keeps only three. */
export function utcText(date: Date, fraction = date.toISOString().slice(-4, -1)): string {
  return sqlValues.time(`${date.toISOString().slice(0, -5).replace("T", " ")}.${fraction}`);
}

/** "2026-03-04T05:06:07.5Z", or with its own offset "2026-03-04T14:06:07.5+09:00". `new Date` reads both. */
export function instantText(date: Date, fraction: string, offsetMinutes = 0): string {
  const local = utcText(new Date(date.getTime() + offsetMinutes * 60_000), fraction).replace(" ", "T");
  if (offsetMinutes === 0) return `${local}Z`;
  const clock = new Date(Math.abs(offsetMinutes) * 60_000).toISOString().slice(11, 16);
  return `${local}${offsetMinutes < 0 ? "-" : "+"}${clock}`;
}
