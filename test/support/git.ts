import { mkdirSync } from "node:fs";
import { join } from "node:path";

/** A real repository in the scratch home, with one commit on `main`. */
export async function createRepository(home, name, remote) {
  const path = join(home.root, name);
  mkdirSync(path, { recursive: true });
  const run = async (args, env = {}) => (await home.exec("git", args, { cwd: path, env })).stdout;
  const git = (...args) => run(args);
  await git("init", "--initial-branch=main");
  await git("config", "user.name", "Dev");
  await git("config", "user.email", "dev@example.com");
  await run(["commit", "--allow-empty", "--date=2020-01-01T00:00:00Z", "-m", "Begin"]);
  if (remote) await git("remote", "add", "origin", remote);
  return { path, git, run };
}
