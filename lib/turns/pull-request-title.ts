/** The title in a command that opens a pull request: empty if it gives none, and undefined for any other command. */
export function readPullRequestTitle(command: string): string | undefined {
  const start = command.search(/\b(?:gh pr|glab mr) create\b/);
  if (start < 0) return undefined;
  const [, , title = ""] = command.slice(start).match(/\s(?:--title|-t)[ =](["'])((?:\\.|[^\\\n])+?)\1/) ?? [];
  return title.replace(/\\(["`$])/g, "$1");
}
