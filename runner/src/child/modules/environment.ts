const { env } = process;
const original = { ...env };
/** A package runs once in a process, so what it set as it was imported has to be set again for each file. */
let afterImports = original;

/** Gives a test of whether the environment has changed since now. */
export function watchEnvironment(): () => boolean {
  const before = JSON.stringify(env);
  return () => JSON.stringify(env) !== before;
}

/** Lets one runner describe file after file, although each changes the environment. */
export const describing = {
  begin(): void {
    if (afterImports !== original) setEnvironment(afterImports);
  },
  keepWhatImportsSet(): void {
    afterImports = { ...env };
  },
  end(): void {
    setEnvironment(original);
  },
};

function setEnvironment(wanted: NodeJS.ProcessEnv): void {
  for (const name of new Set([...Object.keys(env), ...Object.keys(wanted)])) {
    if (wanted[name] === undefined) delete env[name];
    else if (env[name] !== wanted[name]) env[name] = wanted[name];
  }
}
