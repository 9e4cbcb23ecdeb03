import packageJson from "../../package.json" with { type: "json" };
import type { Archive } from "../archive/archive.ts";
import { listUnpricedModels, savePriceSheet } from "../archive/price-sheets.ts";

const EDITION = `${packageJson.version} ${packageJson.devDependencies["@pydantic/genai-prices"]}`;

/** Looks up the models that are new to the archive, and all of them after an update. */
export async function refreshPrices(archive: Archive): Promise<void> {
  const models = listUnpricedModels(archive, EDITION);
  if (models.length === 0) return;
  const { lookUpModel } = await import("./price-table.ts");
  for (const model of models) savePriceSheet(archive, model, EDITION, lookUpModel(model));
}
