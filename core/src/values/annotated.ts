/**
 * A part of a value with a note of what it is in the language that made it, such as that 1 is a float in Python. Only
 * `decodeAnnotated` keeps the note, so every other reader sees the ordinary value.
 */
export class Annotated {
  readonly value: unknown;
  /** Plain JSON. */
  readonly note: unknown;

  constructor(value: unknown, note: unknown) {
    this.value = value;
    this.note = note;
  }
}
