const formats = new Map<string, Intl.DateTimeFormat>();

/** Throws for a zone that does not exist. Making one is slow, so each is kept. */
export function dayFormat(timeZone: string): Intl.DateTimeFormat {
  const format =
    formats.get(timeZone) ??
    new Intl.DateTimeFormat("en-US", { timeZone, year: "numeric", month: "2-digit", day: "2-digit" });
  formats.set(timeZone, format);
  return format;
}

/** YYYY-MM-DD in that zone. */
export function calendarDay(date: Date, timeZone: string): string {
  // The first use of Intl would add some 20 ms to the first task of every runner.
  if (timeZone === "UTC") return date.toISOString().slice(0, 10);
  const parts = dayFormat(timeZone).formatToParts(date);
  const part = (name: string): string => parts.find(({ type }) => type === name)?.value ?? "";
  return `${part("year").padStart(4, "0")}-${part("month")}-${part("day")}`;
}
