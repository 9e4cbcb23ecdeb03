export const READ_QUESTION = `const material = process.argv[2] === "-p" ? require("node:fs").readFileSync(0, "utf8") : "";`;

/** Depends on nothing but the question, whose kind it notes in `last-asked`. */
export const ANSWER = `require("node:fs").writeFileSync(process.env.HOME + "/last-asked", /^<(entry|project|thread) /m.exec(material)?.[1] ?? "");
const blocks = (tag) => [...material.matchAll(new RegExp("<" + tag + ' n="(\\\\d+)"([^]*?)</' + tag + ">", "g"))];
const reply = {
  entries: blocks("entry").map(([, n, text]) => ({ n: +n, summary: "Saw to: " + /^user[^:]*: (.*)/m.exec(text)?.[1], tags: ["work"] })),
  takeaway: "A day well spent.", projects: [], open: [],
  threads: Object.entries(blocks("thread").reduce((groups, [, n, text]) => {
    (groups[/project: (\\S+)/.exec(text)?.[1]] ??= []).push(+n);
    return groups;
  }, {})).map(([project, items]) => ({ name: "Work on " + project, items })),
  states: blocks("thread").map(([, n]) => ({ n: +n, state: "Under way.", decisions: [], open: [] })),
};
console.log(JSON.stringify({ type: "result", is_error: false, num_turns: 1, result: JSON.stringify(reply), loggedIn: true }));
`;

/** A `claude` that behaves. */
export const STAND_IN = `#!${process.execPath}\n${READ_QUESTION}\n${ANSWER}`;
