// VS Code finds markup in most of the strings that it is given. These keep users' text from being taken for any.
const INVISIBLE = "\u200b";

/** For notifications, prompts and progress, where `[text](command:…)` would be a link. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", `]${INVISIBLE}(`);
}

/** For lenses, picks and the status bar, where `$(name)` would be an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll("$(", `$${INVISIBLE}(`);
}

/** For what a task or the debugger is started with, where `${command:…}` would be run. VS Code has no escape for it. */
export function withoutVariables(text: string): string {
  if (text.includes("${"))
    throw new Error("VS Code would read the ${ in a name or path as a variable. Use a terminal.");
  return text;
}

/** The same JSON, spelled so that it passes `withoutVariables`. */
export function jsonWithoutVariables(json: string): string {
  return json.replaceAll("$", "\\u0024");
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
