/** Converts the names to upper case on Windows, where letter case is ignored and `Path` is `PATH`. */
export function normalizeNames<Value>(variables: Record<string, Value>): Record<string, Value> {
  if (process.platform !== "win32") return variables;
  return Object.fromEntries(Object.entries(variables).map(([name, value]) => [name.toUpperCase(), value]));
}
