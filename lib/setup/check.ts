import { messageOf } from "../system/errors.ts";

/** A line of `doctor`'s report. */
export interface Check {
  name: string;
  ok: boolean;
  detail: string;
  fix?: string;
}

export type Finding = Omit<Check, "name">;

/** If the check throws, it fails with the error's message and with `fix` as the advice. */
export async function runCheck(
  name: string,
  check: () => Finding | Promise<Finding>,
  fix = "Correct that, then run `ccrecall doctor` again.",
): Promise<Check> {
  try {
    return { name, ...(await check()) };
  } catch (error) {
    return { name, ...fail(messageOf(error), fix) };
  }
}

export function pass(detail: string): Finding {
  return { ok: true, detail };
}

export function fail(detail: string, fix: string): Finding {
  return { ok: false, detail, fix };
}
