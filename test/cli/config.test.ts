import { expect, test } from "vitest";
import { createHome } from "../support/home.ts";

test("config stores a setting, and the environment overrides it", async () => {
  const home = createHome();
  await home.run(["config", "set", "bucket-minutes", "30"]);
  expect(await home.json(["config"])).toMatchObject({ bucketMinutes: 30, debounceMinutes: 10 });
  expect(await home.json(["config"], { env: { CCRECALL_BUCKET_MINUTES: "5" } })).toMatchObject({
    bucketMinutes: 5,
    debounceMinutes: 2,
  });
});
