import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { Duplex } from "node:stream";
import { createSecureContext, type SecureContextOptions, TLSSocket } from "node:tls";

// A stand-in for SQL Server's protocol, TDS 7.4. It runs no SQL: a test says what it answers.

const MESSAGE = { batch: 1, call: 3, reply: 4, attention: 6, login: 16, prelogin: 18 };
const DONE = { final: 0, more: 1, error: 2, attention: 32 };
const LATIN1_COLLATION = [0x09, 0x04, 0xd0, 0x00, 0x34];

/** An unsigned integer in `size` bytes, the lowest first. */
export function int(size: number, value: number | bigint): Buffer {
  return Buffer.from(Array.from({ length: size }, (_, index) => Number((BigInt(value) >> BigInt(8 * index)) & 255n)));
}

export const bytes = (...parts: (Buffer | number[])[]): Buffer<ArrayBuffer> =>
  Buffer.concat(parts.map((part) => Buffer.from(part)));
const counted = (size: number, text: string): Buffer => bytes(int(size, text.length), Buffer.from(text, "utf16le"));
const token = (type: number, body: Buffer): Buffer => bytes([type], int(2, body.length), body);
const done = (status: number): Buffer => bytes([0xfd], int(2, status), int(10, 0));

export const TYPE = {
  int: [0x26, 4],
  bigint: [0x26, 8],
  real: [0x6d, 4],
  money: [0x6e, 8],
  date: [0x28],
  datetime: [0x6f, 8],
  datetime2: [0x2a, 7],
  datetimeoffset: [0x2b, 7],
  varbinary: [0xa5, 100, 0],
  varchar: [0xa7, 100, 0, ...LATIN1_COLLATION],
  decimal: (scale: number): number[] => [0x6a, 17, 38, scale],
};

/** A cell is its bytes, of a type whose length takes one byte. */
export function result(columns: Record<string, number[]>, rows: Buffer[][] = [], flags = 1): Buffer {
  const described = Object.entries(columns).map(([name, type]) =>
    bytes(int(4, 0), int(2, flags), type, counted(1, name)),
  );
  const sent = rows.map((row) => bytes([0xd1], ...row.map((cell) => bytes([cell.length], cell))));
  return Buffer.concat([bytes([0x81], int(2, described.length), ...described), ...sent, done(DONE.more)]);
}

export function failure(message: string, line: number): Buffer {
  const body = bytes(int(4, 50_000), [1, 16], counted(2, message), counted(1, ""), counted(1, ""), int(4, line));
  return bytes(token(0xaa, body), done(DONE.error | DONE.more));
}

export interface Received {
  text: string;
  declared?: string;
  /** A string, or else the bytes of the value in hex. */
  values?: (string | null)[];
}

export class TdsServer implements AsyncDisposable {
  /** Each request after the login, and "ATTENTION" for a cancel. */
  received: Received[] = [];
  logins = 0;
  /** Without one it offers no encryption. */
  certificate?: SecureContextOptions;
  /** With "wait" it answers only a cancel. */
  answer: (text: string) => Buffer | "wait" | undefined = () => undefined;
  readonly #sockets = new Set<Duplex>();
  readonly #server = createServer((socket) => this.#serve(socket));

  /** Gives a connection to it. */
  async start(): Promise<string> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return `mssql://sa:secret@127.0.0.1:${(this.#server.address() as AddressInfo).port}/shop?encryption=off`;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const socket of this.#sockets) socket.destroy();
    await once(this.#server.close(), "close");
  }

  #serve(socket: Duplex): void {
    this.#sockets.add(socket.on("error", () => {}));
    let [unread, message] = [Buffer.alloc(0), Buffer.alloc(0)];
    let isWaiting = false;
    socket.on("data", (chunk: Buffer) => {
      unread = bytes(unread, chunk);
      while (unread.length >= 8 && unread.length >= unread.readUInt16BE(2)) {
        const [type, isLast, length] = [unread.readUInt8(0), unread.readUInt8(1) & 1, unread.readUInt16BE(2)];
        [message, unread] = [bytes(message, unread.subarray(8, length)), unread.subarray(length)];
        if (!isLast) continue;
        if (isWaiting) send(socket, done(DONE.error));
        const reply = this.#reply(type, message);
        [message, isWaiting] = [Buffer.alloc(0), reply === "wait"];
        if (reply !== "wait") send(socket, reply);
        if (type === MESSAGE.prelogin && this.certificate) this.#serve(encrypted(socket, this.certificate));
      }
    });
  }

  #reply(type: number, message: Buffer): Buffer | "wait" {
    // Its one option says whether there is encryption.
    if (type === MESSAGE.prelogin) return bytes([1, 0, 6, 0, 1, 0xff, this.certificate ? 1 : 2]);
    if (type === MESSAGE.login) {
      this.logins++;
      const collation = token(0xe3, bytes([7, 5], LATIN1_COLLATION, [0]));
      const welcome = token(0xad, bytes([1, 0x74, 0, 0, 4], counted(1, "Stand-in"), [16, 0, 0, 0]));
      return bytes(collation, welcome, done(DONE.final));
    }
    if (type === MESSAGE.attention) {
      this.received.push({ text: "ATTENTION" });
      return done(DONE.attention);
    }
    const body = message.subarray(message.readUInt32LE(0));
    const request = type === MESSAGE.batch ? { text: body.toString("utf16le") } : callOf(body);
    this.received.push(request);
    const answer = this.answer(request.text);
    return answer === "wait" ? answer : bytes(answer ?? [], done(DONE.final));
  }
}

/** The handshake travels in packets of TDS, and then those travel in TLS. */
function encrypted(socket: Duplex, certificate: SecureContextOptions): TLSSocket {
  let isShaking = true;
  const carrier = new Duplex({
    read() {},
    write(chunk: Buffer, _, written) {
      if (isShaking) send(socket, chunk);
      else socket.write(chunk);
      written();
    },
  });
  let unread = Buffer.alloc(0);
  socket.removeAllListeners("data").on("data", (chunk: Buffer) => {
    unread = bytes(unread, chunk);
    while (isShaking && unread.length >= 8) {
      isShaking = unread[0] === MESSAGE.prelogin;
      const length = unread.readUInt16BE(2);
      if (!isShaking || unread.length < length) break;
      carrier.push(unread.subarray(8, length));
      unread = unread.subarray(length);
    }
    if (isShaking) return;
    carrier.push(unread);
    unread = Buffer.alloc(0);
  });
  return new TLSSocket(carrier, { isServer: true, secureContext: createSecureContext(certificate) });
}

function send(socket: Duplex, message: Buffer): void {
  for (let start = 0; start < message.length; start += 4_000) {
    const part = message.subarray(start, start + 4_000);
    const isLast = start + part.length === message.length;
    socket.write(bytes([MESSAGE.reply, Number(isLast)], int(2, part.length + 8).reverse(), int(4, 0), part));
  }
}

/** A call of sp_executesql. */
function callOf(body: Buffer): Received {
  let at = 6;
  const take = (size: number): Buffer => body.subarray(at, (at += size));
  const number = (size: number): number => take(size).readUIntLE(0, size);
  function chunks(): Buffer {
    const parts: Buffer[] = [];
    take(8);
    for (let size = number(4); size > 0; size = number(4)) parts.push(take(size));
    return bytes(...parts);
  }
  const all: (string | null)[] = [];
  while (at < body.length) {
    take(number(1) * 2 + 1);
    const type = number(1);
    if (type !== 0xe7 && type !== 0xa5) {
      take(type === 0x6a ? 3 : 1);
      all.push(take(number(1)).toString("hex"));
      continue;
    }
    const isMax = number(2) === 0xffff;
    if (type === 0xe7) take(LATIN1_COLLATION.length);
    const size = isMax ? 0 : number(2);
    all.push(size === 0xffff ? null : (isMax ? chunks() : take(size)).toString(type === 0xe7 ? "utf16le" : "hex"));
  }
  const [text, declared, ...values] = all;
  return { text: text ?? "", declared: declared ?? "", values };
}
