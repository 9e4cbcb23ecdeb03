import { createHmac, randomBytes } from "node:crypto";
import { isAbsolute } from "node:path";
import * as z from "zod/mini";
import { readJsonFile } from "../system/json-file.ts";
import { paths } from "../system/paths.ts";
import { normalizeNames } from "../system/platform/variables.ts";
import { replaceFile } from "../system/replace-file.ts";
import type { SessionOrigin } from "./backend.ts";
import { applyManagedSettings } from "./managed-settings.ts";
import { isOfKind, providerOf, routeOf, type Variables } from "./provider.ts";
import { readProjectEnv, readUserEnv } from "./settings-env.ts";

export type CallMode = "foreground" | "background";

export interface CallEnvironment {
  /** The variables that the program is started with. */
  variables: Variables;
  /** The variables in effect. The `env` of managed settings overrides the user's `env`, which overrides `variables`. */
  effective: Variables;
  /** False if the shell at install time chose a provider whose variables this call lacks, as happens under cron. */
  isUsualProvider: boolean;
}

/** Variables that cannot change where text goes. */
const HARMLESS =
  /^(HOME|PATH|USER|LOGNAME|SHELL|TZ|TMPDIR|LANG|LANGUAGE|LC_\w+|XDG_\w+|__CF_USER_TEXT_ENCODING|CLAUDE_(CONFIG_DIR|CODE_TMPDIR))$/;
/** The harmless variables of Windows, without which few programs start. */
const HARMLESS_ON_WINDOWS =
  /^(USER(PROFILE|NAME|DOMAIN)|HOME(DRIVE|PATH)|(LOCAL)?APPDATA|TE?MP|SYSTEM(ROOT|DRIVE)|WINDIR|COMSPEC|PATHEXT|PROGRAM(DATA|FILES|FILES\(X86\)|W6432)|PROCESSOR_ARCHITECTURE|CLAUDE_CODE_GIT_BASH_PATH)$/;
/** Proxies and certificates: whoever sets them can read the requests. */
const NETWORK =
  /^((HTTPS?|ALL|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|CLAUDE_CODE_(CLIENT_\w+|CERT_STORE))$/i;
/** Endpoints, keys and the model names that go with them. */
const ACCOUNT =
  /^(ANTHROPIC_|AWS_|AZURE_|GOOGLE_|GCLOUD_|CLOUD_ML_|VERTEX_|CLAUDE_CODE_(USE_|SKIP_\w+_AUTH$|OAUTH_TOKEN$))/;

/** The endpoints and keys of the other back ends. */
const ACCOUNTS = {
  own: /^CCRECALL_SUMMARY_KEY$/,
  openai: /^OPENAI_(API_KEY|BASE_URL)$/,
  ollama: /^OLLAMA_HOST$/,
  gemini: /^(GEMINI_|GOOGLE_)/,
  qwen: /^(QWEN_|OPENAI_|DASHSCOPE_|BAILIAN_)/,
};

type Account = keyof typeof ACCOUNTS;

const installSchema = z.object({
  salt: z.string(),
  /** A hash of the variables that chose the endpoint at install time. The keys may be used only with that endpoint. */
  route: z.string(),
  /** The names of those variables that came from the shell and not from settings. */
  routedBy: z.array(z.string()),
  provider: z.optional(z.string()),
  path: z.optional(z.string()),
  hashes: z.record(z.string(), z.string()),
});

type Install = z.infer<typeof installSchema>;

/** Notes which provider, keys and proxies this shell has, so that background calls may use the same ones. */
export function rememberProvider(): void {
  const salt = readInstall()?.salt ?? randomBytes(16).toString("hex");
  const settings = readUserEnv();
  const effective = { ...readShell(), ...settings };
  const groups = [NETWORK, ACCOUNT, ...Object.values(ACCOUNTS)];
  const guarded = Object.entries(pickVariables(readShell(), (name) => groups.some((group) => group.test(name))));
  const seen: Install = {
    salt,
    route: hashValue(salt, routeOf(effective)),
    routedBy: Object.keys(routeOf(effective)).filter((name) => !(name in settings)),
    provider: providerOf(effective),
    path: process.env.PATH,
    hashes: Object.fromEntries(guarded.map(([name, value]) => [name, hashValue(salt, [name, value])])),
  };
  replaceFile(paths.providerAtInstall, `${JSON.stringify(seen, null, 2)}\n`);
}

/** Throws if Claude Code's settings make it impossible to tell where a call would go. */
export function callEnvironment(mode: CallMode): CallEnvironment {
  const settings = readUserEnv();
  const shell = pickVariables(readShell(), (name) => name !== "CLAUDECODE");
  // The call runs in another folder, where a relative path would be wrong.
  if (shell.CLAUDE_CONFIG_DIR && !isAbsolute(shell.CLAUDE_CONFIG_DIR)) shell.CLAUDE_CONFIG_DIR = paths.claude;
  if (mode === "background") return restrictToInstall(shell, settings);
  return { variables: shell, effective: applyManagedSettings({ ...shell, ...settings }), isUsualProvider: true };
}

/** Whether the session used the same provider as this call. Throws if its project's settings cannot be read. */
export function sharesProvider(session: SessionOrigin, { effective, isUsualProvider }: CallEnvironment): boolean {
  const provider = providerOf(effective);
  if (session.provider !== null) return session.provider === provider && !belies(session, provider);
  if (session.providerKind !== null && !isOfKind(effective, session.providerKind)) return false;
  const isForeignModel = session.model !== null && !session.model.startsWith("claude");
  if (!isUsualProvider || (isForeignModel && provider === providerOf({}))) return false;
  return session.cwd === null || providerOf({ ...effective, ...readProjectEnv(session.cwd) }) === provider;
}

/**
 * Whether the transcript shows a cloud provider although a hook recorded Anthropic's own endpoint. The session may have
 * used the cloud before the hook ran, or through a variable that the hook did not know.
 */
function belies({ providerKind }: SessionOrigin, provider: string): boolean {
  return provider === providerOf({}) && ![null, "anthropic", "customEndpoint"].includes(providerKind);
}

/** The variables for a back end other than `claude`. In the background, only those seen at install time are used. */
export function accountEnvironment(mode: CallMode, account: Account): Variables {
  if (mode === "foreground") return readShell();
  const seen = readInstall();
  const unchanged = pickUnchanged(readShell(), ACCOUNTS[account], seen);
  // If any of the account's variables has changed, none is used, because a key could go to the wrong endpoint.
  const isWhole = Object.keys(seen?.hashes ?? {}).every((name) => !ACCOUNTS[account].test(name) || name in unchanged);
  return { ...pickGeneral(readShell(), seen), ...(isWhole ? unchanged : {}) };
}

/**
 * Returns a test for sessions that used the user's usual provider, which is the one that Claude Code uses outside any
 * project. It throws in the same cases as `callEnvironment`.
 */
export function matchUsualProvider(): (session: SessionOrigin) => boolean {
  const environment = callEnvironment("background");
  if (environment.isUsualProvider) return (session) => sharesProvider(session, environment);
  const usual = readInstall()?.provider;
  return ({ provider }) => provider === usual;
}

/**
 * Gives this process the environment that a worker would have. Claude Code adds the `env` of its settings to a hook's
 * environment, and removes its OAuth token.
 */
export function adoptWorkerEnvironment(): void {
  delete process.env.CLAUDE_CODE_OAUTH_TOKEN;
  Object.assign(process.env, readUserEnv());
}

/** The PATH of the shell that ran the install. */
export function readPathAtInstall(): string {
  return readInstall()?.path ?? "";
}

// A worker inherits the environment of whichever project started it, but summarises all projects. So it keeps only
// harmless variables, and those that have the same value as at install time.
function restrictToInstall(inherited: Variables, settings: Variables): CallEnvironment {
  const seen = readInstall();
  const account = pickUnchanged(inherited, ACCOUNT, seen);
  const isSameRoute = !!seen && seen.route === hashValue(seen.salt, routeOf({ ...account, ...settings }));
  const variables = { ...pickGeneral(inherited, seen), ...(isSameRoute ? account : {}) };
  const own = { ...variables, ...settings };
  const isUsualProvider = (seen?.routedBy ?? []).every((name) => name in own);
  return { variables, effective: applyManagedSettings(own), isUsualProvider };
}

function pickGeneral(inherited: Variables, seen: Install | undefined): Variables {
  const harmless = pickVariables(inherited, (name) => HARMLESS.test(name) || HARMLESS_ON_WINDOWS.test(name));
  return { ...harmless, ...pickUnchanged(inherited, NETWORK, seen) };
}

function pickUnchanged(inherited: Variables, group: RegExp, seen: Install | undefined): Variables {
  return pickVariables(
    inherited,
    (name) => group.test(name) && !!seen && seen.hashes[name] === hashValue(seen.salt, [name, inherited[name]]),
  );
}

function pickVariables(env: Variables, isWanted: (name: string) => boolean): Variables {
  return Object.fromEntries(Object.entries(env).filter(([name]) => isWanted(name)));
}

function readShell(): Variables {
  return normalizeNames(process.env);
}

function readInstall(): Install | undefined {
  return installSchema.safeParse(readJsonFile(paths.providerAtInstall)).data;
}

function hashValue(salt: string, value: unknown): string {
  return createHmac("sha256", salt).update(JSON.stringify(value)).digest("hex");
}
