/** What is written for the people who look at a DAG, a task or a group. */
export interface AboutOptions {
  /** Shown in place of the id, which addresses and commands still use. */
  displayName?: string;
  /** Markdown, such as `include("./orders.md")`. Indentation that all its lines share is taken off. */
  docs?: string;
}
