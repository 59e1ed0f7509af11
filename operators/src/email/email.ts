import type { Context, Lazy, Operator } from "@zonda/sdk";
import { invalid, isRef, makeOperator, namesOfTexts, read, required } from "@zonda/sdk/operator-kit";
import { checkHtml, filledHtml } from "./mail-html.ts";

const addresses = read.listOf(read.exactString);
const READERS = {
  from: read.exactString,
  to: addresses,
  cc: addresses,
  bcc: addresses,
  subject: read.string,
  text: read.string,
  html: read.textParts,
  rawHtml: read.string,
};
const readArgs = read.options({ connection: read.exactString, ...READERS });
const HTML_FROM_REF =
  "html comes from a Ref, whose value could hold any markup. Write html: text`<p>${value}</p>` to have it escaped, or give it as rawHtml if it is HTML that you trust.";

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
    /** The values in a Text's holes are escaped. A string is HTML as it stands, and a Ref is refused. */
    html?: string;
    /** In place of `html`, for HTML that your own task has made. Nothing in it is escaped. */
    rawHtml?: string;
  }>,
): Operator<void>;
export function email(connectionId: unknown, mail: unknown): Operator<void> {
  return makeOperator(email, "email", () => {
    const connection = read.lazy(read.exactString)(connectionId, "the connection's id");
    const given = read.optionsAtLoad(READERS)(mail, "options");
    for (const name of ["to", "subject"]) required(given[name], name);
    // Whether a Ref to the whole mail has an html is not known until the run.
    const mailIsRef = isRef(mail);
    if (!mailIsRef && isRef(given["html"])) throw invalid(HTML_FROM_REF);
    return {
      color: "#c2410c",
      args: { connection, ...given },
      keepText: namesOfTexts(given, "html"),
      checkText: checkHtml,
      run: (args, ctx) => run(args, mailIsRef, ctx),
    };
  });
}

async function run(args: unknown, mailIsRef: boolean, ctx: Context): Promise<undefined> {
  const { connection: id, subject, html, rawHtml, ...given } = readArgs(args, "options");
  if (html && mailIsRef) throw invalid(HTML_FROM_REF);
  if (html && rawHtml !== undefined) throw invalid("Give html or rawHtml, and not both.");
  const { sendMail } = await import("./smtp.ts");
  const connection = await ctx.connection(required(id, "the connection's id"));
  const refused = await sendMail(
    connection,
    { ...given, subject: required(subject, "subject"), html: html ? filledHtml(html) : rawHtml },
    ctx.signal,
  );
  if (refused.length === 0) return undefined;
  // A retry would send it to the others again.
  return ctx.fail(`The mail server refused ${refused.join(", ")}. The other recipients were sent the mail.`);
}
