// Stands in for a shop's API, with made-up orders, and for Slack, by printing what is posted to it.
//
//   node shop.js [port]
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const CUSTOMERS = ["Acme", "O'Reilly & Daughters", "Müller GmbH"];

/**
 * The same on every call. On the 13th of a month one of them is wrong.
 * @param {string} day
 */
function ordersOf(day) {
  const date = Number(day.slice(-2));
  return Array.from({ length: 4 + (date % 3) }, (_, index) => ({
    id: index + 1,
    customer: CUSTOMERS[index % CUSTOMERS.length],
    region: index % 2 === 0 ? "north" : "south",
    cents: date === 13 && index === 1 ? -500 : 1000 * (index + 1) + date,
  }));
}

const server = createServer((request, response) => {
  const { pathname, searchParams } = new URL(request.url, "http://localhost");
  const day = searchParams.get("day") ?? "";
  if (pathname === "/orders" && /^\d{4}-\d\d-\d\d$/.test(day)) {
    response.setHeader("Content-Type", "application/json").end(JSON.stringify({ orders: ordersOf(day) }));
  } else if (pathname === "/slack") {
    json(request).then(
      ({ text }) => response.end("ok", () => console.log(`Slack: ${text}`)),
      () => response.writeHead(400).end("invalid_payload"),
    );
  } else response.writeHead(404).end();
});

server.listen(Number(process.argv[2] ?? 8765), "127.0.0.1", () => {
  console.log(`The shop is at http://127.0.0.1:${server.address().port}`);
});
