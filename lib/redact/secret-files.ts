const KINDS = [
  // Environment files. `process.env` and `import.meta.env` are code.
  /\.env(?:[.*_-][^/]*|rc)?|[^/]+(?<!process|meta)\.env|\.dev\.vars|\.flaskenv|environ/,
  // Keys and key stores.
  /[^/]+\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|keytab|kdbx|gpg|ovpn)|id_(?:rsa|dsa|ecdsa|ed25519)[^/]*/,
  // The logins of tools.
  /[._]netrc|\.(?:npmrc|yarnrc\.yml|pypirc|pgpass|my\.cnf|htpasswd|git-credentials|vault-token|s3cfg|boto|dockercfg)/,
  /\.docker\/config\.json|gh\/hosts\.yml|\.m2\/settings\.xml|\.claude\.json|auth\.json|rclone\.conf|etc\/shadow/,
  // Files that are named after secrets, but not the tests of the code that handles secrets.
  /(?![^/]*[._](?:test|spec)\.)(?:\.?credentials[^/]*|\.?secrets?\.[^/]+|\.secrets?|client_secret[^/]*)/,
  /[^/]*(?:[._-](?:secrets?|credentials)|service[_-]?account[^/]*)\.(?:json|ya?ml|toml|ini|txt|properties)|[^/]+\.secrets?/,
  // Infrastructure.
  /[^/]+\.(?:tfvars|tfstate)(?:\.[^/]+)?|[^/]*kubeconfig(?:\.ya?ml)?/,
  // Everything in these folders.
  /(?:\.(?:ssh|aws|kube|gnupg|azure|secrets)|run\/secrets|\.config\/gcloud)\/.+|secrets\/[^/.]+(?:\.(?:json|ya?ml|txt))?/,
];
const SECRET_FILE = new RegExp(`(?:^|/)(?:${KINDS.map(({ source }) => source).join("|")})$`, "i");
const LONGEST_PATH = 1000;

/** Whether the file is of a kind that holds secrets. Redaction alone could not tell them all from ordinary values. */
export function isSecretFile(path: string): boolean {
  return SECRET_FILE.test(path.slice(-LONGEST_PATH).replaceAll("\\", "/"));
}
