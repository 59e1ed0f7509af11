import { DateTime, FixedOffsetZone, IANAZone, type Zone } from "luxon";
import { invalid, type Refusal } from "../errors/refusal.ts";

const MAX_LENGTH = 80;
const CLOCK = String.raw`\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]m)?|\d{1,2} ?[ap]m|(?<=T)(?:\d\d){1,3}`;
const OFFSET = String.raw`Z|UTC|GMT|(?:UTC|GMT)?[+-](?:[01]\d|2[0-3])(?::?[0-5]\d)?`;
const PARTS = new RegExp(String.raw`^(.*?)(?:(?:(?<=\d)T|,? (?:at )?)(${CLOCK}) ?(${OFFSET})?)?$`, "i");

/** Every separator has become a space by the time that these are tried. */
const DAY_FORMATS = ["yyyy M d", "yyyyMMdd", "d M yyyy", "M d yyyy"].concat(
  ["MMM", "MMMM"].flatMap((month) => [`d ${month} yyyy`, `${month} d yyyy`, `yyyy ${month} d`]),
);
const TIME_FORMATS = ["H:mm", "H:mm:ss", "H:mm:ss.u", "HH", "HHmm", "HHmmss", "ha", "h:mma", "h:mm:ssa"];
const WALL_CLOCK = { zone: "utc", locale: "en-US" };

/**
 * Reads a date, with or without a time, as people type it. One with no offset is read in `timezone`, as a schedule's
 * ticks are: a time that the clocks skip moves forward by the gap, and one that occurs twice is the second.
 */
export function parseDate(text: string | Date, timezone: string): Date {
  return parseSpan(text, timezone).first;
}

/** Reads the end of a range that includes it: a bare day is that day's last instant. */
export function parseEndDate(text: string | Date, timezone: string): Date {
  return parseSpan(text, timezone).last;
}

/** The first and last instants that a date stands for. They differ only for a bare day. */
export function parseSpan(text: string | Date, timezone: string): { first: Date; last: Date } {
  if (typeof text !== "string") {
    if (Number.isNaN(text.getTime())) throw invalid("The date is an Invalid Date.");
    return { first: text, last: text };
  }
  const refusal = (reason: string): Refusal => invalid(`${JSON.stringify(text.slice(0, MAX_LENGTH))} ${reason}`);
  const tidy = text.trim().replace(/\s+/g, " ");
  const [, dayText = "", clock, offset] = (tidy.length <= MAX_LENGTH && PARTS.exec(tidy)) || [];

  const [day, otherDay] = readings(spaced(dayText), DAY_FORMATS);
  if (!day) throw refusal("is not a date. Write one such as 2026-03-04, 2026-03-04 14:30 or 4 March 2026.");
  if (otherDay && !otherDay.equals(day)) {
    throw refusal(`is ambiguous. Write ${spelled(day)} or ${spelled(otherDay)}.`);
  }
  const timeText = clock ?? "0:00";
  const [time] = readings(timeText.replace(" ", "").replace(",", "."), TIME_FORMATS);
  // Luxon takes 24:00 for the start of a day, and any hour before am or pm.
  if (!time || /^24|^(?:1[3-9]|[2-9]\d)(?!\d).*m$/i.test(timeText))
    throw refusal("has a time of day that does not exist.");

  const { hour, minute, second, millisecond } = time;
  const zone = offset ? fixedZone(offset) : namedZone(timezone);
  const first = instantOf(day.set({ hour, minute, second, millisecond }), zone);
  return { first: new Date(first), last: new Date(clock ? first : instantOf(day.plus({ days: 1 }), zone) - 1) };
}

export function namedZone(timezone: string): Zone {
  // The first use of Intl takes some 20 ms.
  const zone = timezone === "UTC" ? FixedOffsetZone.utcInstance : IANAZone.create(timezone);
  if (zone.isValid) return zone;
  throw invalid(`${JSON.stringify(timezone)} is not a time zone. Use a name such as Europe/Zurich.`);
}

function instantOf(wallClock: DateTime, zone: Zone): number {
  const placed = wallClock.setZone(zone, { keepLocalTime: true });
  return Math.max(...placed.getPossibleOffsets().map((each) => each.toMillis()));
}

function spaced(day: string): string {
  return day
    .replace(/^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i, "")
    .replace(/(?<=\d)(?:st|nd|rd|th)\b/i, "")
    .replace(/\bsept\b/i, "Sep")
    .replace(/[-/., ]+/g, " ");
}

function readings(text: string, formats: string[]): DateTime[] {
  return formats.map((format) => DateTime.fromFormat(text, format, WALL_CLOCK)).filter(({ isValid }) => isValid);
}

function spelled(day: DateTime): string {
  return day.toFormat("yyyy-MM-dd 'for' d MMMM");
}

function fixedZone(offset: string): Zone {
  const [, hours = "+0", minutes = "00"] = /([+-]\d\d):?(\d\d)?/.exec(offset) ?? [];
  return FixedOffsetZone.parseSpecifier(`UTC${hours}:${minutes}`);
}
