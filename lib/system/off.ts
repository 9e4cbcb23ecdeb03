/** Whether `CCRECALL_OFF` is set, which keeps the current session out of ccrecall. */
export function isSwitchedOff(): boolean {
  return !["", "0", "false", "no"].includes(process.env.CCRECALL_OFF?.toLowerCase() ?? "");
}
