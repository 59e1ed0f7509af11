import { lazy, listOf, options, required, string } from "../build/readers.ts";
import type { Context } from "../context.ts";
import type { Operator } from "../operator.ts";
import { makeOperator } from "../operators/operation.ts";
import type { Lazy } from "../ref.ts";
import { PROSE } from "../text/pieces.ts";
import { exactString, namesOfTexts, optionsAtLoad, textParts } from "./arguments.ts";
import { checkHtml, filledHtml } from "./mail-html.ts";

const addresses = listOf(exactString);
const READERS = {
  from: exactString,
  to: addresses,
  cc: addresses,
  bcc: addresses,
  subject: string,
  text: string,
  html: textParts,
};
const readArgs = options({ connection: exactString, ...READERS });

/**
 * Sends a mail through an SMTP connection.
 *
 * @example
 * email("mail", { to: ["data@example.com"], subject: "Orders", html: text`<p>Loaded <b>${load.output}</b> rows.</p>` });
 */
export function email(
  connectionId: Lazy<string>,
  mail: Lazy<{
    /** One address each. */
    to: string[];
    /** Who gets a copy. */
    cc?: string[];
    /** Who gets a copy that the others don't see. */
    bcc?: string[];
    /** Default the connection's `from_email`. */
    from?: string;
    /** The subject line. */
    subject: string;
    /** The body, as plain text. */
    text?: string;
    /** The values in a Text's holes are escaped. A string, or a Ref to one, is HTML as it stands. */
    html?: string;
  }>,
): Operator<void>;
export function email(connectionId: unknown, mail: unknown): Operator<void> {
  return makeOperator(email, "email", () => {
    const connection = lazy(exactString)(connectionId, "the connection's id");
    const given = optionsAtLoad(READERS)(mail, "options");
    for (const name of ["to", "subject"]) required(given[name], name);
    return {
      color: "#c2410c",
      args: { connection, ...given },
      keeping: { ...PROSE, names: namesOfTexts(given, "html"), check: checkHtml },
      body: async ({ args, ctx }) => ({ output: await run(args, ctx) }),
    };
  });
}

async function run(args: unknown, ctx: Context): Promise<undefined> {
  const { connection: id, subject, html, ...given } = readArgs(args, "options");
  const { sendMail } = await import("./smtp.ts");
  const connection = await ctx.connection(required(id, "the connection's id"));
  const refused = await sendMail(
    connection,
    { ...given, subject: required(subject, "subject"), html: html && filledHtml(html) },
    ctx.signal,
  );
  if (refused.length === 0) return undefined;
  // A retry would send it to the others again.
  return ctx.fail(`The mail server refused ${refused.join(", ")}. The other recipients were sent the mail.`);
}
