/**
 * A part of a value that its schema declares secret, or plain. The declaration is stored with the value, so it holds
 * whatever later becomes of the schema.
 */
export class Declared {
  readonly isSecret: boolean;
  readonly value: unknown;

  constructor(isSecret: boolean, value: unknown) {
    this.isSecret = isSecret;
    this.value = value;
  }
}
