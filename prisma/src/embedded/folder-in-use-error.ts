export class FolderInUseError extends Error {
  override name = "FolderInUseError";
  readonly folder: string;

  constructor(folder: string) {
    super(`Another \`zonda dev\` uses this folder: ${folder}. Stop it, or start this one somewhere else.`);
    this.folder = folder;
  }
}
