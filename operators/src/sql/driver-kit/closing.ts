/** How long a server is given to stop a statement and hang up. A cancelled task has 2 s in all. */
export const CLOSE_MS = 1_500;
