import { enableCompileCache } from "../../lib/system/compile-cache.ts";

// The cache serves only files that are loaded after this call, so the command line is a file of its own.
enableCompileCache();
import("./main.ts");
