import { type Part, partText } from "@zonda/sdk";
import { invalid, LIMITS } from "@zonda/sdk/operator-kit";
import { isWebAddress } from "../http/exchange.ts";

/** The author's markup, with each value escaped so that it can't begin or end a `<mention>` or a `<link|label>`. */
export function slackText(parts: readonly Part[]): string {
  let text = "";
  /** What has been written since a "<" that is still open. */
  let opened: string | undefined;
  for (const part of parts) {
    const piece = part.type === "text" ? part.text : escaped(partText(part), opened);
    const last = Math.max(piece.lastIndexOf("<"), piece.lastIndexOf(">"));
    if (last >= 0) opened = piece[last] === "<" ? piece.slice(last + 1) : undefined;
    else if (opened !== undefined) opened += piece;
    text += piece;
  }
  if (text.trim() === "") throw invalid("text is empty.");
  if (text.length <= LIMITS.slackChars) return text;
  throw invalid(`text is longer than Slack's limit of ${LIMITS.slackChars} characters, so it was not posted.`);
}

function escaped(value: string, opened: string | undefined): string {
  if (opened === "" && !isWebAddress(value)) {
    throw invalid('A value right after "<" must be an http or https URL. For a less-than sign, write "&lt;".');
  }
  if (opened === "!") throw invalid('A value can\'t follow "<!", where it would choose whom to notify.');
  const text = value.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  // In a link's target, "|" would begin a label.
  return opened !== undefined && /^[^|\s]*$/.test(opened) ? text.replaceAll("|", "%7C") : text;
}
