import { resolve } from "node:path";
import type { Command } from "commander";
import { listAddedRepositories, saveAddedRepositories } from "../../../lib/projects/added.ts";
import { UsageError } from "../../../lib/system/errors.ts";
import { print } from "../terminal.ts";

/** The subcommands that choose whose commits are read. Listing projects is an operation. */
export default function define(command: Command): void {
  command.command("add <path>").description("also log your commits in this repository").action(add);
  command.command("remove <path>").description("stop reading a repository that was added").action(remove);
}

async function add(path: string): Promise<void> {
  const folder = await findClone(path);
  if (!folder) throw new UsageError(`${resolve(path)} is not in a git repository.`);
  const { readAuthorEmail } = await import("../../../lib/commits/git-log.ts");
  const email = readAuthorEmail(folder);
  if (!email) throw new UsageError(`Git has no user.email in ${folder}, so your commits cannot be told from others.`);
  const added = listAddedRepositories();
  if (!added.has(folder)) saveAddedRepositories(added.set(folder, Date.now()));
  print(`Added ${folder}. \`ccrecall sync\` reads the commits of ${email} there.`);
}

async function remove(path: string): Promise<void> {
  const added = listAddedRepositories();
  const folder = added.has(resolve(path)) ? resolve(path) : ((await findClone(path)) ?? resolve(path));
  if (!added.delete(folder)) {
    throw new UsageError(`${folder} was not added. Added repositories: ${[...added.keys()].join(", ") || "none"}.`);
  }
  saveAddedRepositories(added);
  print(`Removed ${folder}. What is logged stays, and it is still read if sessions have run in it.`);
}

async function findClone(path: string): Promise<string | undefined> {
  const { inspectCheckout } = await import("../../../lib/projects/checkout.ts");
  return inspectCheckout(resolve(path))?.main;
}
