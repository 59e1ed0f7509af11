import { ALERT_KINDS } from "@zonda/core/alerts";
import { LIMITS } from "@zonda/core/limits";
import type { AlertMessage } from "@zonda/engine/alerts";
import { slackText } from "@zonda/operators/slack-text";
import type { Part } from "@zonda/sdk";

type Entry = AlertMessage["alerts"][number];

/** Of each kind, so that one kind can't crowd out another. */
const ENTRIES_IN_SLACK = 10;
/** For the title and the last line. */
const SPARE_CHARS = 2_000;

export function forMail(message: AlertMessage): string {
  const entries = message.alerts.map(({ summary, cause, url }) => `${summary}\n  ${cause}\n  ${url}`);
  return [message.title, ...entries, ...closing(message, message.alerts)].join("\n\n");
}

export function forSlack(message: AlertMessage): string {
  const lines = new Map<Entry, string>();
  let room = LIMITS.slackChars - SPARE_CHARS;
  for (const kind of ALERT_KINDS) {
    for (const entry of message.alerts.filter((each) => each.kind === kind).slice(0, ENTRIES_IN_SLACK)) {
      const { url, summary, cause } = entry;
      const line = slackText([markup("• <"), value(url), markup("|"), value(summary), markup(">\n    "), value(cause)]);
      room -= line.length + 1;
      if (room >= 0) lines.set(entry, line);
    }
  }
  return [`*${message.title}*`, ...lines.values(), ...closing(message, [...lines.keys()])].join("\n");
}

function closing({ counts, url }: AlertMessage, shown: readonly Entry[]): string[] {
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const left = total - shown.reduce((sum, { count }) => sum + count, 0);
  if (left > 0) return [`And ${left} more: ${url}`];
  return shown.length === 0 ? [url] : [];
}

function markup(text: string): Part {
  return { type: "text", text };
}

function value(text: string): Part {
  return { type: "value", value: text };
}
