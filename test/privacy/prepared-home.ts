import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll } from "vitest";
import { addClaude, setClock } from "../support/history.ts";
import { createHome } from "../support/home.ts";

/** A model that gives away what it was told, so that whatever drew on "zanzibar" holds it. */
function giveAway(reply, material) {
  const echo = (text) => (/zanzibar/i.test(text) ? "Zanzibar work" : "Other work");
  const items = [...material.matchAll(/<thread n="(\d+)">(.*?)<\/thread>/gs)].map(([, n, text]) => ({
    n,
    items: [n],
    name: echo(text),
    state: echo(text),
  }));
  return { result: JSON.stringify({ ...reply, takeaway: echo(material), threads: items, states: items }) };
}

/** A home with that model. `shared` is a folder for exports. */
export function createMachine(whenFinished) {
  const home = createHome({}, whenFinished);
  addClaude(home).behave(giveAway);
  setClock(home, "2026-03-05T12:00Z");
  const run = (...args) => home.run(args);
  return { home, run, shared: join(home.root, "shared") };
}

/** Has a history summarised and exported once for a whole file of tests. Returns a function that gives a copy of it all. */
export async function prepareMachine(addHistory) {
  const original = createMachine(afterAll);
  addHistory(original.home);
  await original.run("sync", "--backfill", "all");
  await original.run("export", original.shared);
  return (whenFinished) => {
    const copy = createMachine(whenFinished);
    cpSync(original.home.config, copy.home.config, { recursive: true, preserveTimestamps: true });
    cpSync(original.shared, copy.shared, { recursive: true });
    // Without the record of where it was made, the copy is the same machine and not a new one.
    const manifest = join(copy.shared, readdirSync(copy.shared)[0], "ccrecall-export.json");
    for (const path of [copy.home.path("ccrecall/identity.json"), manifest])
      writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), location: undefined }));
    return copy;
  };
}
