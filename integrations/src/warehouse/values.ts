/** A number, unless that would lose a digit. */
export function exactInteger(digits: string): number | bigint {
  return Number.isSafeInteger(Number(digits)) ? Number(digits) : BigInt(digits);
}

/** For a time, whose fraction of a second is padded. */
export function withoutSpareZeros(time: string): string {
  return time.includes(".") ? time.replace(/\.?0*$/, "") : time;
}

/** "2026-03-04 05:06:07.5". `fraction` is the digits after the point, of which a Date keeps only three. */
export function utcText(date: Date, fraction = date.toISOString().slice(-4, -1)): string {
  return withoutSpareZeros(`${date.toISOString().slice(0, -5).replace("T", " ")}.${fraction}`);
}

/** "2026-03-04T05:06:07.5Z", which `new Date` reads. */
export function instantText(date: Date, fraction: string): string {
  return `${utcText(date, fraction).replace(" ", "T")}Z`;
}
