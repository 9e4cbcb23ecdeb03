import type { ChildProcess } from "node:child_process";
import { isAbsolute, join } from "node:path";
import { paths, productFolder } from "./paths.ts";

/** Starts one of our programs, which keeps running after this process has ended. */
export function startDetached(program: "worker" | "backup"): ChildProcess {
  // node:child_process is loaded only here, because every writer imports this file and few of them start a process.
  const { spawn } = process.getBuiltinModule("node:child_process");
  // The macOS Keychain names the login after this variable's exact spelling, so it is changed only if it is relative.
  const named = process.env.CLAUDE_CONFIG_DIR;
  // If the child inherited our output, Claude Code would wait for it. If it inherited our working directory, that
  // folder could not be unmounted.
  const child = spawn(process.execPath, [join(productFolder(), `js/${program}.cjs`)], {
    detached: true,
    windowsHide: true,
    stdio: "ignore",
    cwd: paths.data,
    env: { ...process.env, ...(named && !isAbsolute(named) && { CLAUDE_CONFIG_DIR: paths.claude }) },
  });
  child.unref();
  return child;
}
