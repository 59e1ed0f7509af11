import type pg from "pg";

/**
 * Has a client that is about to connect log in only by SCRAM that is bound to its TLS session, as libpq's
 * `channel_binding=require` does. pg itself would give the password to a server that asked in any other way.
 */
export function requireChannelBinding({ connection }: pg.Client): void {
  let isBound = false;
  function refuse(): void {
    const reason = "it needs TLS, and a password that is stored and asked for as scram-sha-256";
    connection.emit("error", new Error(`The server does not offer the channel binding that is required: ${reason}.`));
    connection.stream.destroy();
  }
  // These come before pg's own listeners, which then find the stream closed.
  connection
    .on("authenticationCleartextPassword", refuse)
    .on("authenticationMD5Password", refuse)
    .on("authenticationSASL", ({ mechanisms }: { mechanisms: string[] }) => {
      if (!mechanisms.includes("SCRAM-SHA-256-PLUS")) refuse();
    })
    // pg checks the server's proof in this message.
    .on("authenticationSASLFinal", () => (isBound = true))
    .once("readyForQuery", () => isBound || refuse());
}
