import { findMatches, type Span } from "./rule.ts";

/** Tokens that are recognised by their format. Each must be at the start of a word. */
const FORMATS: Record<string, RegExp> = {
  "1Password": /ops_ey[\w+/=-]{40,}/,
  age: /AGE-SECRET-KEY-1[A-Z\d]{50,}/,
  Airtable: /pat[A-Za-z\d]{14}\.[a-f\d]{64}/,
  Alibaba: /LTAI[A-Za-z\d]{16,}/,
  "Anthropic, OpenAI, OpenRouter": /sk-(?:ant|proj|svcacct|admin|or|lf)-[\w-]{16,}/,
  Atlassian: /AT[AC]TT3[\w=-]{30,}/,
  AWS: /(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16,}/,
  "AWS Bedrock": /ABSK[A-Za-z\d+/=]{60,}/,
  Buildkite: /bkua_[a-f\d]{40,}/,
  "crates.io": /cio[A-Za-z\d]{32}\b/,
  Databricks: /dapi[a-f\d]{32,}/,
  "DeepSeek and others": /sk[-_](?=[\w-]{0,40}?[A-Za-z\d]{20})[\w-]{20,}/,
  DigitalOcean: /do[opr]_v1_[a-f\d]{40,}/,
  Discord: /[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}/,
  Docker: /dckr_[op]at_[\w-]{20,}/,
  Doppler: /dp\.(?:pt|st|sa|ct)\.[\w.-]{30,}/,
  Figma: /figd_[\w-]{30,}/,
  "Fly.io": /fm[12][ar]?_[\w+/=-]{60,}/,
  GitHub: /gh[pousr]_[A-Za-z\d_]{20,}|github_pat_\w{20,}/,
  GitLab: /gl(?:pat|dt|rt|ptt|cbt|oas|ft)-[\w-]{20,}(?:\.\w{2}\.\w{9})?/,
  Google: /AIza[\w-]{30,}|GOCSPX-[\w-]{20,}|ya29\.[\w.-]{20,}|1\/\/0[\w-]{40,}/,
  Grafana: /gl(?:sa|c)_[\w+/=]{32,}/,
  Groq: /gsk_[A-Za-z\d]{40,}/,
  "Hugging Face": /hf_[A-Za-z\d]{30,}/,
  JWT: /eyJ(?<![_-]eyJ)[\w-]{8,}\.[\w-]{2,}(?:\.[\w-]*[\w-]){0,3}/,
  LangSmith: /lsv2_(?:pt|sk)_\w{30,}/,
  Linear: /lin_(?:api|oauth)_[A-Za-z\d]{32,}/,
  Mailchimp: /[a-f\d]{32}-us\d\d?\b/,
  Mailgun: /key-[a-f\d]{32}\b/,
  Netlify: /nfp_[A-Za-z\d]{30,}/,
  "New Relic": /NRAK-[A-Z\d]{27,}/,
  Notion: /(?:ntn|secret)_[A-Za-z\d]{40,}/,
  "npm, Neon": /npm_[A-Za-z\d]{30,}|npg_[A-Za-z\d]{12,}/,
  Perplexity: /pplx-[A-Za-z\d]{40,}/,
  PlanetScale: /pscale_(?:tkn|pw|oauth)_[\w.=-]{30,}/,
  Postman: /PMAK-[a-f\d-]{50,}/,
  Pulumi: /pul-[a-f\d]{40,}/,
  PyPI: /pypi-Ag[\w-]{40,}/,
  Replicate: /r8_[A-Za-z\d]{30,}/,
  Resend: /re_[A-Za-z\d]{8}_[A-Za-z\d]{24}\b/,
  RubyGems: /rubygems_[a-f\d]{40,}/,
  SendGrid: /SG\.[\w-]{16,32}\.[\w-]{16,}/,
  Sentry: /sntry[su]_[\w+/=]{40,}/,
  Shopify: /shp(?:at|ca|pa|ss)_[A-Za-z\d]{32,}/,
  Slack: /(?:xox[abeoprscd]|xapp)-\d[\w-]{10,}/,
  Square: /sq0(?:atp|csp)-[\w-]{22,}/,
  Stripe: /[sr]k_(?:live|test)_[A-Za-z\d]{16,}|whsec_[A-Za-z\d+/=]{24,}/,
  Supabase: /sbp_[a-f\d]{40,}|sb_secret_[\w-]{20,}/,
  Tailscale: /tskey-[a-z]{3,10}-[\w-]{20,}/,
  Telegram: /(?:bot)?\d{8,10}:AA[\w-]{30,}/,
  Terraform: /[A-Za-z\d]{14}\.atlasv1\.[\w=-]{50,}/,
  Twilio: /SK[a-f\d]{32}\b/,
  Vault: /hv[sbr]\.[\w-]{24,}/,
  Vercel: /vc[kpiar]_[A-Za-z\d]{24,}/,
  xAI: /xai-[A-Za-z\d]{40,}/,
};

/** A word also starts after `\n` in a quoted string and after `%3D` in a URL. GitHub's prefixes are safe anywhere. */
const WORD_START = /(?<![A-Za-z\d])|(?<=\\[nrt]|%[\dA-F]{2})|(?=gh[pousr]_[A-Za-z\d]{36})/;
const ANY_FORMAT = Object.values(FORMATS)
  .map(({ source }) => source)
  .join("|");
const TOKEN = new RegExp(`(?:${WORD_START.source})(${ANY_FORMAT})`, "g");
/** A longer word is a blob that could overflow the stack of the patterns, so all of it is masked. */
const MAX_WORD_LENGTH = 500_000;
const PLACEHOLDER = /x{8}|X{8}|0{16}|EXAMPLE|[-_]your[-_]/;

export function findProviderTokens(text: string, longWords: Span[]): Span[] {
  const spans: Span[] = [];
  for (const word of longWords) {
    if (word.end - word.start > MAX_WORD_LENGTH) {
      spans.push(word);
      continue;
    }
    for (const { start, end } of findMatches(text.slice(word.start, word.end), TOKEN, isRealToken)) {
      spans.push({ start: word.start + start, end: word.start + end });
    }
  }
  return spans;
}

function isRealToken(token: string): boolean {
  return !PLACEHOLDER.test(token);
}
