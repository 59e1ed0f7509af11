const TAKEN = `
  abstract arguments as async await break case catch class const continue debugger default delete do else enum eval
  export extends false finally for function if implements import in instanceof interface let new null package private
  protected public return static super switch this throw true try typeof undefined var void while with yield
  require exports module globalThis
  d dag asset airflowParams pythonCallbacks pythonElements pythonSchedule pythonTask`;

/** Gives out the names of variables, each once. */
export class Names {
  readonly #taken = new Set(TAKEN.trim().split(/\s+/));

  /** From the last part of the id if that is free, and else from all of it. `suffix` mends a name that is still taken. */
  take(id: string, suffix: string): string {
    const isFree = (name: string): boolean => /^[A-Za-z]/.test(name) && !/^g\d*$/.test(name) && !this.#taken.has(name);
    const whole = camelCase(id);
    const base = /^[A-Za-z]/.test(whole) ? whole + suffix : suffix.toLowerCase() + whole;
    let name = [camelCase(id.slice(id.lastIndexOf(".") + 1)), whole].find(isFree) ?? base;
    for (let count = 2; !isFree(name); count++) name = `${base}${count}`;
    this.#taken.add(name);
    return name;
  }
}

function camelCase(id: string): string {
  const words =
    id
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .match(/[A-Za-z\d]+/g) ?? [];
  const cased = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
  return cased.replace(/^[A-Z]+(?![a-z])|^[A-Z]/, (start) => start.toLowerCase());
}
