import { stdout } from "../terminal/screen.ts";
import { indent, paint } from "../terminal/text.ts";
import { timeOfDay } from "../terminal/times.ts";

/** One event in the life of `zonda dev`, under its time. */
export function announce(text: string): void {
  const time = timeOfDay();
  stdout.print(`${paint("dim", time)} ${indent(text, " ".repeat(time.length + 1)).trimStart()}`);
}
