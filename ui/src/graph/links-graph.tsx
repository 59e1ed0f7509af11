import type { ReactNode } from "react";
import { Pending } from "../kit/notes.tsx";


export function LinksGraph(): ReactNode {
  return <Pending of={{}} />;
}
