import { expect, test } from "vitest";
import { createHome } from "../support/home.ts";

async function pressTab(line) {
  const home = createHome();
  const script = (await home.run(["completion", "bash"])).stdout;
  const press = `${script}
    COMP_WORDS=(ccrecall "$@") COMP_CWORD=$#
    _ccrecall
    echo "\${COMPREPLY[*]}"`;
  const env = { PATH: `${home.dist}/bin:${home.bin}` };
  return (await home.exec("/bin/bash", ["-c", press, "bash", ...line.split(" ")], { env })).stdout;
}

test.each([
  ["se", "search sessions"],
  ["task re", "reopen remove"],
  ["search openssl --si", "--since"],
  ["cost --by mo", "month model"],
  ["export ", ""],
])("Tab after `%s` offers `%s`", async (line, offered) => {
  expect(await pressTab(line)).toBe(offered);
});
