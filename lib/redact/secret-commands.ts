import {
  dropHereDocuments,
  fromProgram,
  LEFT_OUT,
  listWrittenFiles,
  outlineWrite,
  replaceHereDocuments,
  splitStatements,
} from "../text/command-line.ts";
import { isSecretFile } from "./secret-files.ts";
import { setsSecret } from "./setting-commands.ts";

/** Commands whose purpose is to print the environment or a secret, also inside a container or on another machine. */
const PRINTS_SECRETS = new RegExp(
  [
    /(?:^|[\s"'/(])(?:printenv\b|env(?: -\w+)*\s*(?:$|[|;&)"'>]|2>))|^(?:set|export(?: -p)?|declare -[px])\s*(?:$|[|;&])/,
    /\b(?:echo|printf)\b[^|\n]*\$\{?\w*(?:TOKEN|SECRET|PASS|KEY|CREDENTIAL|DATABASE_UR|DSN)/,
    /(?:^["']?|\b(?:echo|Write-\w+)\b[^|\n]*)\$\{?[Ee]nv:\w*(?:TOKEN|SECRET|PASS|KEY|CREDENTIAL|DATABASE_UR|DSN)\w*\b(?! *=)|::GetEnvironmentVariable/,
    /(?:log|print|dumps|stringify|dict)\((?:process\.env|os\.environ)|\b(?:Get-(?:ChildItem|Item|Content)|gci|dir|ls) (?:-Path )?[Ee]nv:/,
    /\bgh auth (?:token|status .*(?:-t|--show-token))|\bgit credential|\bnpm (?:token|config (?:get|list))/,
    /\bvault (?:kv get|read|login|token|print)|\b(?:op (?:read|item get|inject)|bw (?:get|list)|(?:go)?pass show)\b/,
    /\b(?:kubectl|oc)\b.* (?:(?:get|describe)\b.*\bsecrets?\b|config view|create token)|\bhelm get (?:values|all)/,
    /\b(?:terraform|tofu|terragrunt)(?: -\S+)* (?:output|show|state (?:show|pull))|\bpulumi (?:config|stack output)/,
    /\baws\b.* (?:secretsmanager|ssm get-param|kms decrypt|sts (?:assume|get-session)|configure (?:get|export)|ecr get-login|iam create-access-key|eks get-token)/,
    /\b(?:gcloud|az)\b.* (?:secrets?|keys|credential|(?:print|get)-(?:access|identity)-token)\b/,
    /\b(?:doppler|infisical) (?:secrets|export)|\b(?:heroku (?:config|auth:token)|railway variables|netlify env:|supabase status)/,
    /\b(?:docker|podman)(?: container)? inspect|\bdocker[ -]compose\b.* config\b|\bdirenv (?:export|dump)/,
    /\b(?:sops|gpg|age)\b.* (?:-d|(?:--)?decrypt)\b|\bansible-vault (?:view|decrypt)|\bcredentials:show/,
    /\bsecurity (?:find-\w+-password|dump-keychain)|\bsecret-tool lookup|\bopenssl (?:rand|genrsa|genpkey)|\bwg genkey/,
  ]
    .map(({ source }) => source)
    .join("|"),
);
/** Commands that print a secret, recognised by the words of a subcommand or an option, whatever the program. */
const ASKS_FOR_SECRET = new RegExp(
  [
    /\b(?:secrets?|credentials?|passwords?|tokens?|(?:api-?)?keys|keyring|keychain|vault|kv|credstash|chamber|lpass|rbw|dotenvx|keepassxc-cli)(?: versions?)?[ :](?:get|show|read|view|reveal|access|print|export|download|decrypt|dump|list|pull|fetch|create|generate|issue|new)\b/,
    /[ :](?:get|show|read|view|reveal|print|export|list|generate|create|issue|reset)[ _-](?:\w+-){0,3}(?:secrets?|passwords?|token|credentials?|keys?|connection-string)(?![\w./])/,
    /[ :](?:auth|config)[ :](?:print-)?\w*token\b|\s(?:env|variables?|vars|appsettings)[ :](?:get|list|pull|export|view|show)\b|\sconfig:[gs]et\b/,
    /\s--(?:(?:show|reveal|include|print)-(?:secrets?|passwords?|token|sensitive)|reveal|with-decryption|export-secret-\w+)\b/,
    /\bGet-\w*(?:Secret|Credential|AccessToken)|^(?:pwgen|mkpasswd|age-keygen|htpasswd|(?:go)?pass [\w/.-]+\s*(?:$|[|;&]))|\b(?:rails|rake) secret\b|\bvault operator (?:init|generate-root)/,
  ]
    .map(({ source }) => source)
    .join("|"),
);
/** The words that follow these are text to look for, or the names of tests. */
const TAKES_WORDS = /^(?:#|(?:[ef]?grep|rg|ag|git (?:log|grep|checkout|switch|branch|push)|go test|pytest|man)\b)[^|]*/;
/** These commands name or mention a file without printing it. */
const PRINTS_NO_FILE =
  /^(?:cd|source|\.|cp|mv|ln|rm|ls|mkdir|touch|chmod|test|\[+|echo|printf|export|git (?:add|rm|commit|status|check-ignore)|gh (?:pr|issue|release))\s/;
const TALKS = /^(?:git (?:commit|tag)|gh (?:pr|issue|release)|(?:cd|source|\.))\s/;
const SOURCES = /^(?:source|\.)\s/;
const PRINTS_VARIABLE = /^(?:echo|printf)\b.*\$\{?[A-Za-z_]/;
/** Options that give a program a secret file to use, not to print. */
const FILE_OPTION =
  /(?:--(?:env-file|kubeconfig|key|cert|cacert|exclude)|-var-file|KUBECONFIG|\bssh -i|\bdotenv -e)[= ]\S+/g;
const RUNS_SCRIPT = /\b(?:python[\d.]*|node|bun|deno|ruby|perl|php|(?:ba|z)?sh)(?: -\S*)*? (?:-[ce] |<<)/;
const EDITS_IN_PLACE =
  /\b(?:sed|perl|yq)\b[^|]* (?:-\w*i|--in-place)|\b(?:Set|Add)-Content\b|\bOut-File\b|::(?:Write|Append)All/;
const SEARCHES = /\b(?:[ef]?grep|rg|ag|Select-String|sls|findstr)\b/;

/** Whether the command's output may be a secret file, the environment or a secret itself. */
export function printsSecrets(command: string): boolean {
  const withScripts = dropHereDocuments(command, (opening) => !RUNS_SCRIPT.test(opening));
  const statements = splitStatements(withScripts).map(fromProgram);
  const hasLoadedSecrets = statements.some((statement) => SOURCES.test(statement) && findSecretFile(statement));
  return statements.some((statement) => {
    if (hasLoadedSecrets && PRINTS_VARIABLE.test(statement)) return true;
    if (TALKS.test(statement)) return false;
    if (PRINTS_SECRETS.test(statement) || handlesSecret(statement)) return true;
    // `[…]` marks statements that `dropSecretWrites` removed, which may have printed anything.
    const isQuiet = PRINTS_NO_FILE.test(statement) && !/\$\(|\|\s*\w|\[…\] /.test(statement);
    return !isQuiet && findSecretFile(statement) !== undefined;
  });
}

/**
 * Removes what the command writes into a secret file. Earlier statements may prepare the value, so they are removed
 * too, except those that show where the command ran.
 */
export function dropSecretWrites(command: string): string {
  const statements = splitStatements(dropHereDocuments(command));
  const staged = statements.map(findStagedFile);
  const files = statements.map(
    (statement) =>
      findWrittenSecretFile(statement) ?? listWrittenFiles(statement).find((file) => staged.includes(file)),
  );
  const last = files.findLastIndex(Boolean);
  if (last === -1) return replaceHereDocuments(command, outlineScript);
  return statements
    .map((statement, index) => {
      const file = files[index];
      if (file) return outlineWrite(statement, file);
      return index > last || /^(?:cd|pushd|Set-Location|git) /.test(fromProgram(statement)) ? statement : "";
    })
    .join("");
}

/** Removes the parts of secret files from the output of a search or a diff over many files. */
export function dropSecretFiles(command: string, output: string): string {
  const rest = output.includes("diff --git ")
    ? output
        .split(/^(?=diff --git )/m)
        .filter((section) => !isSecretFile(section.match(/^diff --git .* (.+?)"?$/m)?.[1] ?? ""))
        .join("")
    : output;
  if (!SEARCHES.test(command)) return rest;
  return rest.replace(/^([A-Z]:\\[^\n:]{1,300}?|[^\s:]{1,300}?)(?::|-\d+-).*\n?/gm, (line, path) =>
    isSecretFile(path) ? "" : line,
  );
}

function handlesSecret(statement: string): boolean {
  // What is in quotes is a message, unless it is a command for another shell.
  const runsQuoted = /\$\(|\bssh |sh -\w*c |pwsh|powershell/.test(statement);
  const words = (runsQuoted ? statement : statement.replace(/"[^"]*"|'[^']*'/g, "''")).replace(TAKES_WORDS, "");
  return ASKS_FOR_SECRET.test(words) || setsSecret(words);
}

/** The secret file's name is kept, so that the script's output is recognised as secret when it arrives. */
function outlineScript(opening: string, body: string): string {
  const file = RUNS_SCRIPT.test(opening) && findSecretFile(body);
  return file ? `${LEFT_OUT} ${file}\n` : body;
}

function findWrittenSecretFile(statement: string): string | undefined {
  if (TALKS.test(fromProgram(statement))) return undefined;
  const mayWriteAny = EDITS_IN_PLACE.test(statement) || RUNS_SCRIPT.test(statement);
  return listWrittenFiles(statement).find(isSecretFile) ?? (mayWriteAny ? findSecretFile(statement) : undefined);
}

/** The file that a statement moves or copies to where secrets are kept. */
function findStagedFile(statement: string): string | undefined {
  const [, from, to = ""] =
    /^(?:mv|cp|install)(?: -\S+(?: \d+)?)* ["']?([^\s"']+)["']? ["']?([^\s"';]+)/.exec(fromProgram(statement)) ?? [];
  return isSecretFile(to) ? from : undefined;
}

function findSecretFile(text: string): string | undefined {
  return text
    .replace(FILE_OPTION, "")
    .split(/[\s"'`=:;,(){}<>|&]+/)
    .find(isSecretFile);
}
