/** `CCRECALL_OFF=1` keeps the session that has it in its environment out of ccrecall. */
export function isSwitchedOff(): boolean {
  return !/^(?:|0|false|no)$/i.test(process.env.CCRECALL_OFF ?? "");
}
