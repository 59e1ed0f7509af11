import { MASK } from "../masking/masker.ts";

/** As a JSON string, or in the place of a URL's password, of one of its parameters, or of them all. */
const MASK_INSIDE = /"\*{3}"|:\*{3}@|[=?;]\*{3}(?:[&;"\s]|$)/;

/** Whether a text that is to be stored was read with its secrets masked. Storing it would lose them. */
export function holdsMask(text: string): boolean {
  return text.trim() === MASK || MASK_INSIDE.test(text);
}

/** Whether a text is what comes of typing before or after a mask, as in `***2`. */
export function isEditedMask(text: string): boolean {
  return text.startsWith(MASK) || text.trimEnd().endsWith(MASK);
}
