const PROTOTYPES = [Object, Array, String, Number, BigInt, Date].map(({ prototype }): object => prototype);
const SHARED = [globalThis, console, JSON, Math, Date, Object, Object.prototype, Array.prototype, Date.prototype];

/** `owner[name]` as it was. */
interface Property {
  owner: Record<string, unknown>;
  name: string;
  value: unknown;
}

/** Gives a test of whether the environment, the working folder and the global functions are still as they are now. */
export function snapshotOfProcess(): () => boolean {
  const { env, stdout, stderr } = process;
  const folder = process.cwd();
  const count = countNames();
  const properties = [
    ...[...SHARED, stdout, stderr].flatMap(functionsOf),
    ...propertiesOf(process, ["env", "stdout", "stderr"]),
    ...[env, ...PROTOTYPES].flatMap((owner) => propertiesOf(owner, Object.keys(owner))),
    ...[stdout, stderr].flatMap((stream) => propertiesOf(stream, ["write", "writable"])),
  ];
  return () =>
    properties.every(({ owner, name, value }) => Object.is(owner[name], value)) &&
    countNames() === count &&
    process.cwd() === folder;
}

/** Rises when a variable is added to the environment, or a method is assigned to a prototype. */
function countNames(): number {
  return PROTOTYPES.reduce((sum, owner) => sum + Object.keys(owner).length, Reflect.ownKeys(process.env).length);
}

/** Leaves out getters, since reading one may load a part of Node. */
function functionsOf(owner: object): Property[] {
  const descriptors = Object.entries(Object.getOwnPropertyDescriptors(owner));
  return propertiesOf(
    owner,
    descriptors.filter(([, { value }]) => typeof value === "function").map(([name]) => name),
  );
}

function propertiesOf(object: object, names: string[]): Property[] {
  const owner = object as Property["owner"];
  return names.map((name) => ({ owner, name, value: owner[name] }));
}
