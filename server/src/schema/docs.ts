import { dedentDocs } from "@zonda/core/dags";
import type { Session } from "@zonda/engine/access";

export const DOCS = { nullable: true, description: "Its author's Markdown, with no shared indentation." } as const;
export const DISPLAY_NAME = { nullable: true, description: "What to show in place of its id." } as const;

export function shownDocs(session: Session, docs: string | undefined): string | null {
  session.spend(docs?.length ?? 0);
  return dedentDocs(docs ?? "") || null;
}
