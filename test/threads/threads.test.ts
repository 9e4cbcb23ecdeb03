import { readdirSync, rmSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { addClaude, commit, editDay, injectionOf, readDay, setClock, startSession } from "../support/history.ts";
import { createHome, createSharedHome } from "../support/home.ts";

/** A model that knows each piece of work by a word in its entries. */
function groupByTopic(reply, material, instructions) {
  const topics = {
    "Billing migration": /billing/i,
    "Login redirect": /login/i,
    "Search speed": /search/i,
    Backups: /backup/i,
  };
  const items = [...material.matchAll(/<thread n="(\d+)">(.*?)<\/thread>/gs)].map(([, n, text]) => ({
    n: Number(n),
    text,
  }));
  if (instructions.includes('"items"')) {
    const threads = Object.entries(topics).map(([name, words]) => ({
      name,
      items: items.filter(({ text }) => words.test(text)).map(({ n }) => n),
    }));
    return { result: JSON.stringify({ threads }) };
  }
  const states = items.map(({ n, text }) => ({
    n,
    state: `Now at: ${text.trim().split("\n").at(-1)}`,
    open: [],
    decisions: /polling/.test(text) ? [{ decision: "Use webhooks", reversed: "polling instead" }] : [],
  }));
  return { result: JSON.stringify(items.length ? { states } : reply) };
}

const edit = (path) => [{ edit: path }];
const listFiles = (home) =>
  readdirSync(home.path("work-timeline"), { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .sort();
const snapshot = (home) => listFiles(home).map((name) => [name, home.read(`work-timeline/${name}`)]);
const readThread = (home, slug) => home.read(`work-timeline/threads/${slug}.md`);
const listThreads = async (home) =>
  (await home.json(["threads"])).threads
    .map(({ name, entries, projects }) => `${name}: ${entries} in ${projects}`)
    .sort();

/** Two weeks in three repositories, by day of March. */
function scriptFortnight(home) {
  const session = (cwd, branch) => startSession(home, { cwd: `/home/dev/${cwd}`, branch });
  const long = session("infra", "main");
  return {
    2: (at) =>
      session("api", "feat/billing").turn(
        at(9),
        "begin the billing migration with webhooks",
        "Begun.",
        edit("billing.ts"),
      ),
    3: (at) => {
      session("api/.worktrees/billing", "feat/billing").turn(at(9), "billing: move invoices", "Moved.", [
        commit("1a2b3c4", "Move invoices"),
      ]);
      session("shop", "feat/billing")
        .turn(at(10), "show billing in the shop", "Shown.")
        .turn(at(11), "billing page title", "Titled.");
      session("api", "main").turn(at(12), "the login loops", "It is the cookie.");
    },
    5: (at) => {
      session("api", "main").turn(at(9), "fix a typo in a comment", "Fixed.");
      session("api", "feat/billing").turn(
        at(10),
        "billing: drop webhooks for polling",
        "Polling now.",
        edit("billing.ts"),
      );
    },
    9: (at) => {
      long
        .turn(at(9), "make the nightly backup restorable", "Done.", edit("backup.sh"))
        .turn(at(10), "test the backup", "It restores.");
      long
        .turn(at(14), "search cluster queries are slow under load", "Indexed.", edit("search.tf"))
        .turn(at(15), "search again", "Fast.", edit("search.tf"));
    },
    13: (at) => session("api", "main").turn(at(9), "login still loops on Safari", "SameSite fixed it."),
  };
}

async function live(home, run) {
  for (const [day, work] of Object.entries(scriptFortnight(home))) {
    const at = (hour) => Date.UTC(2026, 2, Number(day), hour);
    work(at);
    setClock(home, at(day === "2" ? 20 : 25));
    await run(Number(day));
  }
}

describe("after a fortnight with an outage of the model", () => {
  const home = createSharedHome();
  let claude, duringOutage;
  beforeAll(async () => {
    claude = addClaude(home);
    await live(home, async (day) => {
      if (day === 5) claude.fail("API Error: 529");
      else claude.behave(groupByTopic);
      await home.run(["daily"]);
      if (day === 5) duringOutage = await listThreads(home);
    });
  });

  test("the threads were kept up during the outage", () => {
    expect(duringOutage).toEqual(["Billing migration: 2 in shop", "Billing migration: 3 in api"]);
  });

  test("the threads are those that a person would draw", async () => {
    expect(await listThreads(home)).toEqual([
      "Backups: 2 in infra",
      "Billing migration: 2 in shop",
      "Billing migration: 3 in api",
      "Login redirect: 2 in api",
      "Search speed: 2 in infra",
    ]);
  });

  test("a thread shows a reversed decision, and links to its days as they do to it", async () => {
    const { slug } = (await home.json(["threads", "--project", "api", "--until", "2026-03-02"])).threads[0];
    expect(readThread(home, slug)).toContain("- ~~Use webhooks~~ Reversed: polling instead");
    expect(readThread(home, slug)).toContain(
      "- [2026-03-05](../2026-03-05.md) 10:00 · **api** · `feat/billing` — Summary of billing: drop",
    );
    expect(readDay(home, "2026-03-05")).toContain(`Threads: [Billing migration](threads/${slug}.md)`);
  });

  test("a question about a thread gets its state", async () => {
    const asker = startSession(home, { cwd: "/home/dev/api" });
    const injection = await injectionOf(
      home,
      "user-prompt-submit",
      asker.input({ prompt: "where are we with the login redirect?" }),
    );
    expect(injection).toMatch(/Thread "Login redirect".*\n.*Now at: 2026-03-13 Summary of login still loops/);
  });

  test("a second run changes nothing and costs no call, even without the archive @slow", async () => {
    const [files, calls] = [snapshot(home), claude.calls().length];
    await home.run(["daily"]);
    rmSync(home.path("ccrecall/archive.db"));
    await home.run(["daily"]);
    expect(snapshot(home)).toEqual(files);
    expect(claude.calls()).toHaveLength(calls);
  });
});

describe("without a model", () => {
  const home = createSharedHome();
  let untouched;
  beforeAll(async () => {
    const sync = () => home.run(["sync", "--no-llm"]);
    await live(home, async () => {});
    await sync();
    untouched = await listThreads(home);

    await home.run(["threads", "rename", "move-invoices", "../Billing", "v2"]);
    await home.run(["threads", "split", "billing v2", "Polling", "--since", "2026-03-05"]);
    home.write(
      "work-timeline/threads/make-the-nightly-backup-restorable.md",
      `${readThread(home, "make-the-nightly-backup-restorable")}\nAsk about the quokka.\n`,
    );
    await home.run(["threads", "merge", "nightly backup", "search cluster"]);
    home.write(
      "work-timeline/threads/polling.md",
      readThread(home, "polling").replace(/(?<=As of \S+ ).*/, "My own state."),
    );
    rmSync(home.path("work-timeline/threads/billing.md"));
    editDay(home, "2026-03-02", (text) => text.replace(/— Working on: begin.* <!--/, "— Begun, by hand. <!--"));
    startSession(home, { cwd: "/home/dev/api", branch: "feat/billing" }).turn("2026-03-12T09:00Z", "tune it", "Tuned.");
    await sync();
    rmSync(home.path("ccrecall/archive.db"));
    await sync();
  });

  test("there are coarser threads", () => {
    expect(untouched).toEqual([
      "Billing: 2 in shop",
      "Make the nightly backup restorable: 2 in infra",
      "Move invoices: 3 in api",
      "Search cluster queries are slow under load: 2 in infra",
    ]);
  });

  test("a rename, a split, a merge and a deletion outlive the archive", async () => {
    expect(await listThreads(home)).toEqual([
      "../Billing v2: 2 in api",
      "Polling: 2 in api",
      "Search cluster queries are slow under load: 4 in infra",
    ]);
  });

  test("the user's own state stays", () => {
    expect(readThread(home, "polling")).toContain("My own state.");
  });

  test("a headline that was edited in its day reaches the thread", () => {
    expect(readThread(home, "billing-v2")).toContain("Begun, by hand.");
  });

  test("a day no longer links to a deleted thread", () => {
    expect(readDay(home, "2026-03-03")).not.toContain("threads/billing.md");
  });

  test("search finds a thread by its former name, and by a note that was merged into it", async () => {
    expect((await home.json(["search", "move invoices"])).hits[0]).toMatchObject({
      kind: "thread",
      file: "threads/billing-v2.md",
    });
    expect((await home.json(["search", "quokka"])).hits).toMatchObject([{ kind: "thread" }]);
  });
});

test("threads of one name merge while each follows the last within a fortnight", async () => {
  const home = createHome();
  for (const [number, date] of ["01-05", "01-15", "01-25", "03-01"].entries()) {
    startSession(home, { cwd: "/home/dev/api", branch: `try-${number}` })
      .turn(`2026-${date}T09:00Z`, "go on", "Moved.", [commit(`1a2b3c${number}`, "Move the invoices")])
      .turn(`2026-${date}T10:00Z`, "and test it", "Tested.");
  }
  setClock(home, Date.UTC(2026, 2, 3));
  await home.run(["sync", "--no-llm"]);
  expect(await listThreads(home)).toEqual(["Move the invoices: 2 in api", "Move the invoices: 6 in api"]);
  const merged = readThread(home, "move-the-invoices");
  expect(merged).toContain("move-the-invoices-api");
  expect(merged.match(/(?<=^- \[)[\d-]+/gm)).toEqual(
    ["05", "05", "15", "15", "25", "25"].map((day) => `2026-01-${day}`),
  );
});

test("a merge keeps the note under an entry that the user has copied", async () => {
  const home = createHome();
  await live(home, async () => {});
  await home.run(["sync", "--no-llm"]);
  home.write(
    "work-timeline/threads/move-invoices.md",
    readThread(home, "move-invoices").replace(/^- \[2026.*\n/m, "$&$&    - Ask about the quokka.\n"),
  );
  await home.run(["threads", "merge", "move-invoices", "billing"]);
  expect(readThread(home, "billing")).toContain("    - Ask about the quokka.\n");
});

test("releases do not gather the features before them into one thread", async () => {
  const home = createHome();
  for (const [index, feature] of ["export", "import", "search"].entries()) {
    const at = (hour) => Date.UTC(2026, 2, 2 + 3 * index, hour);
    startSession(home, { cwd: "/home/dev/api" })
      .turn(at(9), "go on", "Begun.", edit(`${feature}.ts`))
      .turn(at(10), "commit it", "Done.", [...edit(`${feature}.ts`), commit(`1a2b3c${index}`, `Add ${feature}`)])
      .turn(at(11), "release", "Done.", [
        ...edit("package.json"),
        commit(`2a2b3c${index}`, `Bump version to 1.${index}`),
      ])
      .turn(at(12), "publish", "Done.");
  }
  setClock(home, Date.UTC(2026, 2, 12));
  await home.run(["sync", "--no-llm"]);
  expect(await listThreads(home)).toEqual(
    ["Add export", "Add import", "Add search", "Bump version to 1.0", "Bump version to 1.1", "Bump version to 1.2"].map(
      (name) => `${name}: 2 in api`,
    ),
  );
});
