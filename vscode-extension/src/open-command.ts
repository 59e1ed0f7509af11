import type { Place } from "@zonda/ui/place";
import type { Command } from "vscode";

/** For a lens or a row: shows a place of the server in use. */
export function openCommand(place: Place, title = "Open"): Command {
  return { title, command: "zonda.open", arguments: [place] };
}
