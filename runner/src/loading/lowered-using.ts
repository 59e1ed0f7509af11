const DISPOSAL = /\b(__callDispose\d*\(_stack\d*, _error\d*, (_hasError\d*))\);$/gm;

/**
 * Mends the code that esbuild 0.28 writes for `using`. It notes a block's error in a `var` that it never resets, so in a
 * loop, a block that has thrown once throws that error again at every later turn. This resets the note as it is read.
 * Only ends of lines change, so a source map stays true.
 */
export function mendLoweredUsing(code: string): string {
  return code.replaceAll(DISPOSAL, "$1, $2 = false);");
}
