import { type InputBoxOptions, ProgressLocation, type QuickPickItem, window } from "vscode";
import { messageOf, withoutIcons, withoutLinks } from "./plain-text.ts";

/** Ends a command, with nothing said, when the user backs out of it. */
export class Dismissed extends Error {
  override readonly message = "Cancelled.";
}

function answered<T>(answer: T | undefined): T {
  if (answer === undefined) throw new Dismissed();
  return answer;
}

/** Gives the button that was pressed, if one was. */
export async function notify(level: "info" | "error", text: string, ...buttons: string[]): Promise<string | undefined> {
  const show = level === "info" ? window.showInformationMessage : window.showErrorMessage;
  return show(withoutLinks(text), ...buttons);
}

export async function confirm(question: string, detail: string, button: string): Promise<void> {
  answered(await window.showWarningMessage(question, { modal: true, detail }, button));
}

/** `check` throws what is wrong with an answer. */
export async function ask(options: InputBoxOptions & { check?(this: void, text: string): unknown }): Promise<string> {
  const validateInput = (text: string): string | undefined => {
    try {
      options.check?.(text);
      return undefined;
    } catch (error) {
      return withoutLinks(messageOf(error));
    }
  };
  const prompt = options.prompt && withoutLinks(options.prompt);
  return answered(await window.showInputBox({ ignoreFocusOut: true, ...options, prompt, validateInput }));
}

export interface Choice<T> extends Pick<QuickPickItem, "label" | "description" | "iconPath"> {
  value: T;
}

/** Asks only if there is more than one. */
export async function choose<T>(question: string, choices: Choice<T>[]): Promise<T> {
  if (choices.length === 1) return answered(choices[0]).value;
  const items = choices.map((choice) => ({
    ...choice,
    label: withoutIcons(choice.label),
    description: withoutIcons(choice.description ?? ""),
  }));
  return answered(await window.showQuickPick(items, { placeHolder: question, matchOnDescription: true })).value;
}

/** Shows that something is awaited, with a button that gives up on it. */
export async function waitFor<T>(title: string, wait: (giveUp: AbortController) => Promise<T | undefined>): Promise<T> {
  const giveUp = new AbortController();
  const options = { location: ProgressLocation.Notification, title: withoutLinks(title), cancellable: true };
  return answered(
    await window.withProgress(options, (_, token) => {
      token.onCancellationRequested(() => giveUp.abort());
      return wait(giveUp).catch((error: unknown) => {
        if (token.isCancellationRequested) return undefined;
        throw error;
      });
    }),
  );
}

/** Whatever a user set going ends here, so that a failure is always told, and as plain text. */
export async function reportErrors(act: () => unknown): Promise<void> {
  try {
    await act();
  } catch (error) {
    if (!(error instanceof Dismissed)) void notify("error", messageOf(error));
  }
}
