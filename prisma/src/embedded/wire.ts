// PostgreSQL's wire protocol: a message is a letter, its length in four bytes, and a body.

/** From the client. */
export const Request = { close: "C", parse: "P", query: "Q", sync: "S", terminate: "X" } as const;

/** From the server. */
export const Reply = { notification: "A", error: "E", parseComplete: "1", ready: "Z" } as const;

export const bodyOffset = 5;

export function encode(type: string, body: string = ""): Buffer {
  const message = Buffer.from(`${type}\0\0\0\0${body}`);
  message.writeInt32BE(message.length - 1, 1);
  return message;
}

export function encodeQuery(sql: string): Buffer {
  return encode(Request.query, `${sql}\0`);
}

/** AuthenticationOk and ReadyForQuery. */
export const greeting = Buffer.concat([encode("R", "\0\0\0\0"), encode(Reply.ready, "I")]);

export function split(bytes: Buffer): Buffer[] {
  const messages: Buffer[] = [];
  for (let start = 0; start < bytes.length; ) {
    const end = start + 1 + bytes.readInt32BE(start + 1);
    messages.push(bytes.subarray(start, end));
    start = end;
  }
  return messages;
}

export function typeOf(message: Buffer): string {
  return String.fromCharCode(message.readUInt8(0));
}

export function readString(message: Buffer, offset: number = bodyOffset): string {
  return message.toString("utf8", offset, message.indexOf(0, offset));
}

/** Whether a ReadyForQuery message says that no transaction is open. */
export function isIdle(ready: Buffer): boolean {
  return ready.toString("latin1", bodyOffset) === "I";
}

/** The main text and the SQLSTATE of an ErrorResponse, whose fields each start with a letter. */
export function readError(error: Buffer): { message?: string; code?: string } {
  const fields = error.toString("utf8", bodyOffset).split("\0");
  const field = (letter: string): string | undefined => fields.find((each) => each.startsWith(letter))?.slice(1);
  return { message: field("M"), code: field("C") };
}
