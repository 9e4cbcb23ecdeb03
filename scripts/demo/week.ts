import type { Step, Turn } from "./transcript.ts";

/** An invented week of work. `summary`, `tags` and `rollup` are what the stand-in for the model answers. */
export interface SampleDay {
  daysAgo: number;
  rollup: { takeaway: string; projects: { name: string; summary: string }[]; open: string[] };
  sessions: { project: string; branch: string; turns: SampleTurn[] }[];
}

/** Each begins early in a quarter of an hour, and so makes one entry. */
export type SampleTurn = Turn & { at: string; summary: string; tags: string[] };

export const commit = (branch: string, hash: string, subject: string): Step => ({
  run: `git commit -am "${subject}"`,
  output: `[${branch} ${hash}] ${subject}\n 2 files changed, 19 insertions(+), 6 deletions(-)`,
});

export const WEEK: SampleDay[] = [
  {
    daysAgo: 6,
    rollup: {
      takeaway: "Chose cursor pagination for invoices and shipped it.",
      projects: [
        { name: "acme-api", summary: "/invoices pages by cursor; the last page takes 9 ms, down from 2.8 s." },
      ],
      open: ["The storefront still sends ?page="],
    },
    sessions: [
      {
        project: "acme-api",
        branch: "feat/pagination",
        turns: [
          {
            at: "10:02",
            prompt: "the last pages of /invoices take seconds to load. offset or cursor pagination?",
            steps: [
              { read: "src/invoices/list.ts" },
              { run: "psql -f bench/last-page.sql", output: "Seq Scan on invoices\nExecution Time: 2814.6 ms" },
            ],
            reply: "Use a cursor on (created_at, id). OFFSET reads and drops 400,000 rows to reach the last page.",
            summary: "Chose a cursor on (created_at, id) over OFFSET, which reads 400,000 rows for the last page.",
            tags: ["slow list", "paging", "keyset", "Postgres query"],
          },
          {
            at: "10:31",
            prompt: "ok go with the cursor, keep ?page= working for now",
            steps: [
              { edit: "src/invoices/list.ts" },
              { run: "npm test", output: "Tests  38 passed (38)" },
              commit("feat/pagination", "4be19c2", "Page invoices by cursor"),
            ],
            reply: "/invoices now takes ?after=. The last page loads in 9 ms, and ?page= still works.",
            summary: "Moved /invoices to cursor pagination and kept ?page= working; the last page takes 9 ms.",
            tags: ["paging", "API speed", "backwards compatible"],
          },
        ],
      },
    ],
  },
  {
    daysAgo: 4,
    rollup: {
      takeaway: "The storefront builds on Node 20 again.",
      projects: [{ name: "storefront", summary: "Replaced webpack's MD4 hashing, which OpenSSL 3 refuses." }],
      open: [],
    },
    sessions: [
      {
        project: "storefront",
        branch: "fix/node-20-build",
        turns: [
          {
            at: "15:16",
            prompt: "the build dies since we moved CI to node 20, can you look",
            steps: [
              {
                run: "npm run build",
                output:
                  "Error: error:0308010C:digital envelope routines::unsupported\n  code: 'ERR_OSSL_EVP_UNSUPPORTED'",
                fails: true,
              },
              { read: "webpack.config.js" },
              { edit: "webpack.config.js" },
              { run: "npm run build", output: "webpack 5.60.0 compiled successfully in 8412 ms" },
              commit("fix/node-20-build", "a71f03d", "Hash with xxhash64 instead of MD4"),
            ],
            reply:
              "Node 20 ships OpenSSL 3, which dropped MD4, webpack's default hash. I set output.hashFunction to " +
              "xxhash64, so there is no need for --openssl-legacy-provider. The build passes.",
            summary:
              "Fixed the Node 20 build: OpenSSL 3 refuses webpack's MD4, so output.hashFunction is now xxhash64.",
            tags: ["ERR_OSSL_EVP_UNSUPPORTED", "SSL error", "crypto", "CI broken", "Node upgrade"],
          },
        ],
      },
    ],
  },
  {
    daysAgo: 3,
    rollup: {
      takeaway: "Nightly backups work again, and now alert when they do not.",
      projects: [{ name: "infra", summary: "Streamed the dump to the bucket instead of a full disk; added an alert." }],
      open: ["Try a restore from the new backups"],
    },
    sessions: [
      {
        project: "infra",
        branch: "main",
        turns: [
          {
            at: "09:01",
            prompt: "there is no database backup for the last two nights",
            steps: [
              { run: "./backup.sh staging", output: "pg_dump: error: No space left on device", fails: true },
              { edit: "backup.sh" },
              { edit: "alerts/backup.yml" },
              { run: "./backup.sh staging", output: "uploaded staging.dump (11.2 GB)" },
              commit("main", "09cd7e8", "Stream backups to the bucket"),
            ],
            reply: "The dump outgrew /tmp. It now streams to the bucket, and a backup older than 26 hours alerts.",
            summary: "Backups failed because pg_dump filled /tmp; it now streams to the bucket, with a 26-hour alert.",
            tags: ["disk full", "missing backup", "Postgres", "monitoring"],
          },
        ],
      },
    ],
  },
  {
    daysAgo: 1,
    rollup: {
      takeaway: "Invoice totals are right to the cent, and the flaky checkout test is fixed.",
      projects: [
        { name: "acme-api", summary: "Tax is rounded once per invoice; 212 sent invoices were a cent off." },
        { name: "storefront", summary: "The checkout test waits for the shipping quote and passed 50 runs in a row." },
        { name: "infra", summary: "Restored the latest backup in 14 minutes, but without its roles." },
      ],
      open: ["Decide whether to reissue the 212 invoices", "Add database roles to the backup"],
    },
    sessions: [
      {
        project: "acme-api",
        branch: "fix/tax",
        turns: [
          {
            at: "09:32",
            prompt: "why is the total off by a cent on invoice 10482",
            steps: [
              { read: "src/invoices/tax.ts" },
              { edit: "test/tax.test.ts" },
              {
                run: "npm test",
                output: "FAIL test/tax.test.ts\nAssertionError: expected 5998 to be 5997",
                fails: true,
              },
              { edit: "src/invoices/tax.ts" },
              { run: "npm test", output: "Tests  41 passed (41)" },
              commit("fix/tax", "e52a9b1", "Round tax once per invoice"),
            ],
            reply: "Tax was rounded on each line and then summed. It is now rounded once per invoice; 41 tests pass.",
            summary: "Found that tax was rounded on each line; now rounded once per invoice (41 tests pass).",
            tags: ["invoice total wrong", "one cent off", "VAT", "rounding money"],
          },
          {
            at: "09:48",
            prompt: "how many invoices that we already sent are affected?",
            steps: [{ run: "psql -f scripts/recheck-tax.sql", output: " wrong | cents\n   212 |   212" }],
            reply: "212 invoices, each one cent too high. I changed none of them: reissuing is your decision.",
            summary: "Counted 212 sent invoices that are one cent too high; whether to reissue them is undecided.",
            tags: ["overcharged customers", "billing audit", "refund"],
          },
        ],
      },
      {
        project: "storefront",
        branch: "fix/flaky-checkout",
        turns: [
          {
            at: "14:01",
            prompt: "checkout.spec fails about one run in five on CI",
            steps: [
              {
                run: "npx playwright test checkout --repeat-each 50",
                output: 'TimeoutError: locator.click: button "Pay" is disabled\n  9 failed\n  41 passed',
                fails: true,
              },
              { edit: "e2e/checkout.spec.ts" },
              { run: "npx playwright test checkout --repeat-each 50", output: "  50 passed (2.1m)" },
              commit("fix/flaky-checkout", "7d30f6a", "Wait for the shipping quote before paying"),
            ],
            reply: "The test clicked Pay before the shipping quote arrived. It now waits for it: 50 of 50 runs pass.",
            summary: "The checkout test clicked Pay before the shipping quote arrived; it now waits (50 of 50 pass).",
            tags: ["flaky test", "race condition", "Playwright", "intermittent CI failure"],
          },
        ],
      },
      {
        project: "infra",
        branch: "main",
        turns: [
          {
            at: "16:46",
            prompt: "try restoring last night's backup into a scratch database",
            steps: [
              { run: "./restore.sh scratch", output: 'pg_restore: error: role "billing" does not exist', fails: true },
              { run: "./restore.sh scratch --no-owner", output: "restored 64 tables in 14m02s" },
            ],
            reply: "All 64 tables restore in 14 minutes, but only with --no-owner: the backup holds no roles.",
            summary: "Restored all 64 tables in 14 minutes, but only with --no-owner, as the backup holds no roles.",
            tags: ["restore drill", "disaster recovery", "pg_restore"],
          },
        ],
      },
    ],
  },
];
