import { matchRule, type Rule } from "./rule.ts";
import { isLiteral, isPassphrase, looksLikePassword, looksRandom } from "./values.ts";

/** The inside of quotes, or a bare word. */
const ARGUMENT = /["']?((?<=")[^"\n]*|(?<=')[^'\n]*|(?<!["'])[^\s"'`-][^\s"'`]*)/.source;
/** The other arguments of one command. */
const BETWEEN = /(?:[^\n|;&]|(?<=\\)\n){0,300}?\s/.source;

/** Secrets that are recognised by the text before them. */
export const CONTEXT_RULES: Rule[] = [
  // A URL with a password or a token in it, or one that is a secret itself.
  matchRule(["://"], /:\/\/[^\s:/"'`]{0,100}:(?!\d+[/?,])([^\s/"`]{1,200})(?=@[\w[$-])/g, isLiteral),
  // Digits followed by `/` are not a port if the rest before `@` is random and a host name follows.
  matchRule(["://"], /:\/\/[\w-]{1,100}:(\d+\/[\w+=-]{4,200})(?=@[a-z][\w-]*\.[a-z])/g, (value) => /[A-Z]/.test(value)),
  // A password may hold `/`. In a web address that could also be a port and a path with `@` in it.
  matchRule(
    ["://"],
    /:\/\/[^\s:/@[\]"'`]{0,100}:(?!\d+[/?,#]|[$:{<])([^\s@"'`]{1,200}(?:@[^\s@.:/"'`]{1,100}\/[^\s@"'`]{1,100})?)(?=@(?!sha\d|v?\d+\.\d+\.\d+\b(?!\.))[\w[$-])/g,
    isUrlPassword,
  ),
  matchRule(
    ["://"],
    /:\/\/(?<=(?:sql|postgres|maria|mongo|redis|amqp|ftp|smtp|imap|ldap|nats|clickhouse)[\w+]{0,12}:\/\/)(?!localhost:)[^\s:/@.["'`]{0,100}:([^\s"`]{1,200})(?=@[\w[$-])/g,
    isUrlPassword,
  ),
  matchRule(["://"], /:\/\/([\w-]{20,200})(?=(?::x-oauth-basic|:)?@)/g, looksRandom),
  matchRule(["@tcp"], /:([^\s:"'`]{1,100})(?=@tcp\()/g, isLiteral),
  matchRule(
    ["slack.com", "/webhooks"],
    /(?:hooks\.slack\.com\/(?:services|workflows|triggers)|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{20,9999})/g,
    isLiteral,
  ),
  matchRule(["sig=", "signature="], /[?&;](?:sig|(?:X-Amz-|X-Goog-)?Signature)=([\w%+/=-]{16,9999})/gi, isLiteral),

  // HTTP headers.
  matchRule(
    ["authoriz"],
    /authorization\\?["']?\]?[ \t]{0,9}[:=,][ \t]{0,9}\\?["'`]?(?:Bearer|Basic|Token|Bot|ApiKey|Key|Negotiate|NTLM) ([\w.~+/=:|-]{6,9999})/gi,
    (value) => isLiteral(value) && /\d|[a-z][A-Z]|=$|\w{20}/.test(value),
  ),
  matchRule(["bearer"], /bearer ([\w.~+/=|-]{16,9999})/gi, (value) => looksLikePassword(value)),
  matchRule(
    ["cookie"],
    /(?:cookie\\?["']?:|--cookie)[ \t]{0,9}\\?["']?([\w.-]{1,80}=[^\s;"'`\\]*(?:; ?[\w.-]{1,80}=[^\s;"'`\\]*){0,100})/gi,
    (cookies) => cookies.split(/[=;]/).some((part, index) => index % 2 === 1 && looksLikePassword(part)),
  ),

  // Command lines.
  matchFlag(
    ["-pass"],
    /--(?:pass|(?!(?:no|ask|with|skip|show|prompt|reset|use|require|generate|random)-)(?:[a-z]{1,20}-){0,3}pass(?:word|wd|phrase)) +(?!(?:flag|option|argument|and|or|is|to|for|with|in|on)\b)/
      .source,
  ),
  matchFlag(["mysql", "mariadb"], `(?:mysql|mariadb)${BETWEEN}-p`),
  matchFlag(["sshpass"], "sshpass(?: -[^p ]){0,3} -p ?"),
  matchFlag(
    ["login", "mongo"],
    `(?:(?:docker|podman|az|oc|registry|nerdctl|buildah|skopeo|oras|crane|cf|fly) (?:auth )?login|\\bmongo(?:sh|dump|restore)?(?= -| mongo))${BETWEEN}-p +`,
  ),
  matchFlag(["redis-cli"], `redis-cli${BETWEEN}-a +`),
  matchFlag(["sqlcmd"], `sqlcmd${BETWEEN}-P ?`),
  matchFlag(["pass:", "storepass", "keypass"], /-(?:pass(?:in|out|word)? pass:|(?:store|key)pass +)/.source),
  matchFlag(["htpasswd"], /htpasswd -(?=\w{0,4}b)(?:\w{0,4}n\w{0,4}|\w{1,9} \S{1,200}) \S{1,80} /.source),
  matchFlag(["openssl enc"], `openssl enc${BETWEEN}-k +`),
  matchFlag(["zip -"], `zip(?= -)${BETWEEN}-P +`),
  matchFlag(["ldap"], `ldap(?:search|add|modify|delete|passwd|whoami)${BETWEEN}-w +`),
  matchFlag(["smbclient"], `smbclient${BETWEEN}-U ?[^\\s%]{1,80}%`),
  matchFlag(["login"], `login(?= -)${BETWEEN}--(?:token|api-key|secret) +`),
  matchFlag(["-password"], / -Password +(?=["'])/.source),
  matchRule(
    ["auth"],
    /(?:\bauth ?= ?|(?:Basic|Digest)Auth)\(["'][^"'\n]{1,80}["'], ?["']([^"'\n]{4,200})(?=["']\))/g,
    isLiteral,
  ),
  matchRule(
    ["curl"],
    new RegExp(`curl${BETWEEN}(?:-[a-zA-Z]{0,4}u ?|--(?:proxy-)?user[ =])["']?[^\\s:"']{0,100}:([^\\s"'\`]+)`, "g"),
    isLiteral,
  ),
  matchRule(
    ["token", "secret", "key"],
    /(?:--[a-z-]{0,20}(?:token|secret|(?:api|access|secret|auth)-?key)|_authToken|aws_secret_access_key|aws_session_token) +["']?([^\s"'`-][^\s"'`]*)/g,
    looksLikePassword,
  ),

  // SQL, XML and .netrc.
  matchRule(
    ["identified", "password"],
    /(?:IDENTIFIED (?:WITH \w{1,30} )?BY|(?:WITH|LOGIN|ENCRYPTED|(?:USER|ROLE) \S{1,60}) PASSWORD(?: ?=)?) ?'([^'\n]+)(?=')/gi,
    isLiteral,
  ),
  matchRule(
    ["passw", "passph", "secret", "token", "key"],
    /<[\w:-]{0,30}(?:password|passphrase|secret|token|(?:api|secret|access)[_-]?key)>\s{0,40}([^\s<][^\n<]{4,9999}[^\s<])(?=\s{0,40}<\/)/gi,
    isLiteral,
  ),
  matchRule(["password"], /\bmachine \S{1,100}\s{1,9}login \S{1,100}\s{1,9}password (\S+)/g, isLiteral),

  // Sentences.
  matchRule(
    ["passw", "passph"],
    /\bpass(?:word|phrase)(?: (?:for|of|on|to)(?: \S{1,40}){1,3}?)? (?:is|was|to)(?: now| still| set to)?:? ["'“`]([^\n"'”`]{4,200})(?=["'”`])/gi,
    (value) => isLiteral(value) && isPassphrase(value, false) && !/^[A-Z_]+$|^[~./]|\(/.test(value),
  ),
  matchRule(
    ["passw", "passph", "phrase is"],
    /\b(?:pass(?:word|phrase)|(?:seed|recovery) phrase) is:? ([a-z]{3,12}(?: [a-z]{3,12}){3,23})(?=[.,]?(?:\n|$)|[.,] )/gi,
    (value) =>
      isPassphrase(value, false) &&
      !/^\w+(?:ed|ing|ly) |\b(?:the|and|for|but|too|with|when|that|this|now|still|never|always|only|also|then|than|after|before|because|wrong|again)\b/i.test(
        value,
      ),
  ),
  matchRule(
    ["passw", "passph", "passc", "de passe", "pw", "비밀번호", "비번", "パスワード", "密码", "密碼", "contrase"],
    /(?:\b(?:pass(?:word|phrase|code|wort)|pw|mot de passe|contraseña)(?: (?:for|of|on|to)(?: \S{1,40}){1,3}?(?= is| was))?(?: (?:is|was|to|ist|est|es)(?: now| still| set to)?:?)? |(?:비밀번호|비번|パスワード|密[码碼])[는은は是为:：]? ?)["'`*]{0,2}((?![*])[!#-&(-_a-~]*[!#-&+/-9=@-Z^_a-z~])/gi,
    (value) =>
      looksLikePassword(value) &&
      !/[(/[=]|\.[a-z]{2,4}\b|^(?:sha|md|argon|base|utf|pbkdf|aes)-?\d|^\d+[-+]/i.test(value),
  ),
  matchRule(
    ["token", "secret", "key"],
    /\b(?:token|secret|(?:api|access|license) ?key|key(?= is| was))(?: (?:is|was):?)? ["'`]?([\w+/=-]{16,9999})/gi,
    (value) => isLiteral(value) && looksRandom(value) && !/^[a-f\d]{8}-|\/.*\//.test(value),
  ),
];

function matchFlag(hints: string[], flag: string): Rule {
  return matchRule(hints, new RegExp(`${flag}${ARGUMENT}`, "g"), isLiteral);
}

function isUrlPassword(value: string): boolean {
  return isLiteral(value) && !value.includes("://") && isLiteral(value.split("@", 1)[0] ?? "");
}
