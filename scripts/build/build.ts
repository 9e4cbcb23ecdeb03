import { resolve } from "node:path";
import { buildDist } from "./bundle.ts";

await buildDist(resolve(import.meta.dirname, "../../dist"));
