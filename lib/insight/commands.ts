/** What a command line runs, without the `cd`, variables, pipes and redirections around it: `npm test`, `go vet ./...`. */
export function coreOfCommand(command: string): string {
  const line = (command.split("\n", 1)[0] ?? "").replace(
    /^(?:\s*cd [^&;]+(?:&&|;)|\s*[A-Z_]+=\S*\s|\s*timeout \d+\w?\s)+/,
    "",
  );
  return line.replace(/\s+(?:\d?>|\|(?!\|)|; *echo\b).*/, "").trim();
}
