const PROTOTYPES = [Object, Array, String, Number, BigInt, Date].map(({ prototype }): object => prototype);
const SHARED = [globalThis, console, JSON, Math, Date, Object, Object.prototype, Array.prototype, Date.prototype];

/** Gives a test of whether the environment, the working folder and the global functions are still as they are now. */
export function snapshotOfProcess(): () => boolean {
  const before = settings();
  const parts = [snapshotOfEnvironment(), ...[...SHARED, process.stdout, process.stderr].map(snapshot)];
  return () => parts.every((isIntact) => isIntact()) && settings() === before;
}

function settings(): string {
  const { stdout, stderr } = process;
  const added = PROTOTYPES.map((prototype) => Object.keys(prototype));
  return JSON.stringify([process.cwd(), added, stdout.writable, stderr.writable]);
}

function snapshotOfEnvironment(): () => boolean {
  const variables = Object.entries(process.env);
  const count = Reflect.ownKeys(process.env).length;
  return () => {
    const { env } = process;
    return Reflect.ownKeys(env).length === count && variables.every(([name, value]) => env[name] === value);
  };
}

/** Gives a test of whether an object still has the functions that it has now. */
function snapshot(owner: object): () => boolean {
  const functions = Object.entries(Object.getOwnPropertyDescriptors(owner))
    .map(([name, { value }]): [string, unknown] => [name, value])
    .filter(([, value]) => typeof value === "function");
  functions.push(["write", Reflect.get(owner, "write")]);
  return () => functions.every(([name, value]) => Reflect.get(owner, name) === value);
}
