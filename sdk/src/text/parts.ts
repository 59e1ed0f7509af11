/** A value as it fills a hole. */
export type HoleValue = string | number | bigint | boolean | Date | null | undefined | readonly HoleValue[] | object;

/** A Text with its holes filled and nested Texts spliced in. Only a "text" part is the author's own. */
export type Part =
  | { type: "text"; text: string }
  | { type: "value"; value: HoleValue }
  /** A table or column name, whose parts dots separate. */
  | { type: "ident"; name: string };

/** A Text as it is known at load: where its holes stand, and not what they will hold. */
export type Outline = ({ type: "text"; text: string } | { type: "value" } | { type: "ident" })[];

/** What an operator receives for an argument that it names in `keepText`. A plain string arrives as one "text" part. */
export interface KeptText {
  readonly parts: readonly Part[];
}
