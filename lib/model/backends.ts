import type { BackendName, Config } from "../config.ts";
import type { Backend } from "./backend.ts";
import { claudeBackend } from "./claude.ts";
import type { CallMode } from "./environment.ts";
import { geminiCliBackend } from "./gemini-cli.ts";
import { ollamaBackend } from "./ollama.ts";
import { geminiBackend, openaiBackend } from "./openai.ts";
import { qwenCliBackend } from "./qwen-cli.ts";

const BACKENDS: Record<BackendName, (config: Config, mode: CallMode) => Backend> = {
  claude: claudeBackend,
  ollama: ollamaBackend,
  openai: openaiBackend,
  gemini: geminiBackend,
  "gemini-cli": geminiCliBackend,
  "qwen-cli": qwenCliBackend,
};

export function chooseBackend(config: Config, mode: CallMode): Backend {
  return BACKENDS[config.summaryBackend](config, mode);
}
