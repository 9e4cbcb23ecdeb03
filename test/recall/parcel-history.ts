import { commit, HOUR, startSession } from "../support/history.ts";

// An invented history of "parcel", a Go service that tracks shipments. Its sessions look alike on purpose: most of
// them speak of webhooks, carriers, labels, retries and tests.

export const FOLDER = "/home/dev/parcel";

const run = (command, output) => ({ run: command, output });
const fail = (command, output) => ({ run: command, output, fails: true });
const edit = (path, after) => ({ edit: path, after });
const pass = (name) => run(`go test ./internal/${name}/`, `ok  \tparcel/internal/${name}\t0.412s`);
const turn = (prompt, ...rest) => ({ prompt, steps: rest.slice(0, -1), reply: rest.at(-1) });

/** The turns of each session, by its id. One session a day, the oldest first. */
const SESSIONS = {
  "queue-choice": [
    turn(
      "should the webhook queue live in Redis or in Postgres?",
      "Postgres. A delivery is then enqueued in the same transaction as the shipment, so a crash cannot lose it, and SKIP LOCKED is fast enough for our volume.",
    ),
    turn(
      "ok, build it",
      edit(
        "internal/webhook/queue.go",
        "const claimNext = `SELECT id FROM deliveries WHERE due_at <= now()\n\tORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED`",
      ),
      pass("webhook"),
      "The queue is in, with four workers.",
    ),
  ],
  "timeout-5": [
    turn(
      "webhook calls hang forever on dead endpoints, add a timeout",
      edit("internal/webhook/client.go", "client := &http.Client{Timeout: 5 * time.Second}"),
      pass("webhook"),
      "The webhook timeout is 5 seconds.",
    ),
  ],
  signature: [
    turn(
      "sign the webhooks so that merchants can verify them",
      edit(
        "internal/webhook/sign.go",
        "func signPayload(secret, body []byte) string {\n\tmac := hmac.New(sha256.New, secret)\n\tmac.Write(body)\n\treturn hex.EncodeToString(mac.Sum(nil))\n}",
      ),
      pass("webhook"),
      "Every webhook now carries an X-Parcel-Signature header.",
    ),
  ],
  coverage: [
    turn(
      "push the coverage of the carrier package to 80%",
      run("go test -cover ./internal/carrier/", "ok  \tparcel/internal/carrier\t0.9s"),
      edit("internal/carrier/dhl_test.go", "func TestParseEmptyEvents(t *testing.T) {"),
      edit("internal/carrier/ups_test.go", "func TestExpiredToken(t *testing.T) {"),
      edit("internal/carrier/fedex_test.go", "func TestUnknownStatus(t *testing.T) {"),
      commit("4be91c2", "Add table tests"),
      "It came out at 83.4%. What remains is the SOAP fallback, which needs a live sandbox.",
    ),
    turn("tidy the imports too", run("goimports -w .", ""), "All tests pass."),
  ],
  "nil-map": [
    turn(
      "the nightly import died, have a look",
      fail(
        "go run ./cmd/import testdata/nightly.csv",
        "panic: assignment to entry in nil map\n\ngoroutine 1 [running]:\nparcel/internal/importer.(*Batch).Add(...)\n\tinternal/importer/batch.go:41",
      ),
      { read: "internal/importer/batch.go" },
      edit("internal/importer/batch.go", "b.seen = make(map[string]bool)"),
      pass("importer"),
      "Reset dropped the set of seen rows and never made a new one. It allocates a fresh set now, and the whole file goes through.",
    ),
  ],
  "go-1-22": [
    turn(
      "upgrade Go",
      edit("go.mod", "go 1.22.4"),
      pass("webhook"),
      "We are on Go 1.22.4. I removed the copies of loop variables, which are no longer needed.",
    ),
  ],
  "label-size": [
    turn(
      "DHL labels come out cropped on the Zebra printer",
      edit("internal/label/zpl.go", "const dotsPerInch = 203"),
      pass("label"),
      "The labels were drawn at 300 dpi, and that printer has 203. They fit now.",
    ),
  ],
  "label-cache": [
    turn(
      "cache the rendered labels",
      edit("internal/label/cache.go", "var labels = lru.New[string, []byte](512)"),
      pass("label"),
      "Rendered labels are kept in an LRU of 512 entries.",
    ),
    turn("does that cover DHL labels as well?", "Yes, DHL labels, UPS labels and FedEx labels share the cache."),
  ],
  "timeout-15": [
    turn(
      "big merchants need longer to answer, raise the webhook timeout",
      edit("internal/webhook/client.go", "client := &http.Client{Timeout: 15 * time.Second}"),
      pass("webhook"),
      "The webhook timeout is 15 seconds, up from 5.",
    ),
  ],
  deadlock: [
    turn(
      "the tracking poller stops after a few hours",
      fail(
        "go test -race ./internal/poller/",
        "fatal error: all goroutines are asleep - deadlock!\nFAIL\tparcel/internal/poller\t3.1s",
      ),
      edit("internal/poller/poller.go", "results := make(chan Event, len(carriers))"),
      pass("poller"),
      "The poller hit a deadlock: it sent on an unbuffered channel while it held the mutex. The channel is buffered now.",
    ),
  ],
  "ups-limit": [
    turn(
      "UPS answers 429 during the morning peak",
      run("grep -c ' 429 ' logs/ups.log", "1874"),
      edit("internal/carrier/ups.go", "limiter := rate.NewLimiter(8, 16)"),
      pass("carrier"),
      "UPS allows ten requests a second, so the client has a rate limit of 8 with a burst of 16.",
    ),
    turn(
      "and when they send Retry-After?",
      edit("internal/carrier/ups.go", "wait := retryAfter(resp.Header)"),
      pass("carrier"),
      "On a 429 the UPS client now sleeps as long as Retry-After says, at most 90 seconds, on top of the rate limit.",
    ),
  ],
  "api-limit": [
    turn(
      "add a rate limit to the public API",
      edit("internal/api/limit.go", "const requestsPerMinute = 600"),
      pass("api"),
      "Each merchant key gets 600 requests a minute.",
    ),
  ],
  "retry-backoff": [
    turn(
      "retry failed webhooks",
      edit("internal/webhook/retry.go", "delay := base << attempt\ndelay += rand.N(delay / 2)"),
      pass("webhook"),
      "A failed webhook is retried seven times, with exponential backoff and jitter.",
    ),
    turn("what happens after the last one?", "It moves to the dead_letters table, and the merchant gets an email."),
  ],
  "pgx-5-5": [
    turn(
      "bump pgx",
      run("go get github.com/jackc/pgx/v5@v5.5.1", "go: upgraded github.com/jackc/pgx/v5 v5.4.3 => v5.5.1"),
      pass("store"),
      "pgx is at 5.5.1. Nothing else had to change.",
    ),
  ],
  "slow-list": [
    turn(
      "the shipment list takes four seconds for large merchants",
      run("psql -f explain.sql", "Seq Scan on shipments (actual time=0.03..3912.7 rows=50 loops=1)"),
      edit("migrations/0014_list.sql", "CREATE INDEX CONCURRENTLY ON shipments (merchant_id, created_at DESC);"),
      "It scanned the whole table. With an index on merchant and creation time it takes 12 ms.",
    ),
  ],
  timezone: [
    turn(
      "FedEx scans show up in the wrong order",
      edit("internal/carrier/fedex.go", "at, err := time.ParseInLocation(layout, scan.Time, depot.Zone)"),
      pass("carrier"),
      "FedEx sends the depot's local time with no offset, and we read it as UTC. Scans are parsed in the depot's zone now.",
    ),
  ],
  docker: [
    turn(
      "shrink the Docker image",
      edit("Dockerfile", "FROM gcr.io/distroless/static-debian12"),
      run("docker images parcel", "parcel latest 19.2MB"),
      "The image went from 940 MB to 19 MB on a distroless base.",
    ),
  ],
  "pgx-5-7": [
    turn(
      "bump pgx again",
      run("go get github.com/jackc/pgx/v5@v5.7.2", "go: upgraded github.com/jackc/pgx/v5 v5.6.0 => v5.7.2"),
      pass("store"),
      "pgx is at 5.7.2. The pool's tracer needed a new method.",
    ),
  ],
  "address-check": [
    turn(
      "validate addresses before we buy a label",
      edit("internal/address/check.go", "if !postcodes[country].MatchString(a.Postcode) {"),
      pass("address"),
      "Postcodes are checked for each country before the carrier is called.",
    ),
    turn(
      "Irish customers are being refused",
      "Many addresses there have no Eircode, so I made the postcode optional for IE.",
    ),
  ],
  "timeout-10": [
    turn(
      "workers pile up behind slow endpoints, bring the webhook timeout down a bit",
      edit("internal/webhook/client.go", "client := &http.Client{Timeout: 10 * time.Second}"),
      pass("webhook"),
      "I lowered the webhook timeout to 10 seconds, which 99.7% of last week's deliveries met.",
    ),
  ],
  "ci-lint": [
    turn(
      "CI is red",
      fail(
        "golangci-lint run",
        "internal/label/zpl.go:88:12: Error return value of `w.Write` is not checked (errcheck)",
      ),
      edit("internal/label/zpl.go", "if _, err := w.Write(page); err != nil {"),
      "The linter wanted the result of a write checked. CI is green again.",
    ),
  ],
  "csv-export": [
    turn(
      "let merchants export their shipments as CSV",
      edit("internal/api/export.go", "w := csv.NewWriter(resp)"),
      pass("api"),
      "The export streams its rows, so memory stays flat.",
    ),
    turn(
      "Excel garbles the umlauts",
      edit("internal/api/export.go", 'resp.Write([]byte("\\uFEFF"))'),
      "The file starts with a byte order mark now.",
    ),
  ],
  "release-notes": [
    turn(
      "draft the release notes for 2.0",
      run(
        "git log --oneline v1.9.0..",
        "a1c9e02 Export shipments as CSV\n77b0d13 Check postcodes\n90ef5aa Shrink the Docker image\n5d2c871 Order FedEx scans\n3e8b6f4 Index the shipment list\nc04a7d9 Retry failed webhooks\n1f6e3b8 Limit the public API\n8a5d2c0 Unblock the poller\nb93f7e1 Cache rendered labels\n6c1a4d5 Fit DHL labels on Zebra",
      ),
      "The draft is in docs/releases/2.0.md. It has sections on webhooks, carriers, labels and the API.",
    ),
    turn(
      "put the things for merchants first",
      "It opens with the CSV export and signed webhooks now, and the Docker image comes last.",
    ),
    turn("shorter on labels", "Labels get one line: DHL labels fit the Zebra, and rendered labels load faster."),
    turn("mention that the poller is more reliable", "Added a line on the tracking poller under Fixes."),
    turn(
      "and the Docker image, for people who host it themselves",
      "Added under Operations, with a link to the Docker guide.",
    ),
    turn("good, tag it", run("git tag v2.0.0", ""), "Tagged v2.0.0."),
  ],
  "flaky-clock": [
    turn(
      "TestRetrySchedule fails one run in twenty",
      fail(
        "go test -count=50 ./internal/webhook/",
        "--- FAIL: TestRetrySchedule (0.31s)\n    retry_test.go:57: got 3 attempts, want 4",
      ),
      edit("internal/webhook/retry_test.go", "clock := clockwork.NewFakeClock()"),
      pass("webhook"),
      "The test was flaky because it slept on the real clock. It advances a fake one now.",
    ),
  ],
  "on-call": [
    turn(
      "go through last night's alerts with me",
      run(
        "./scripts/alerts.sh --since 12h",
        "02:14 disk 91% on db-1\n03:40 carrier sandbox unreachable\n05:02 certificate expires in 9 days",
      ),
      "There were three: the disk, a carrier sandbox and a certificate.",
    ),
    turn(
      "start with the disk",
      run("du -sh /var/lib/postgresql/*", "61G wal\n22G base"),
      "An abandoned replication slot held on to 61 GB of WAL. I dropped the slot.",
    ),
    turn("is the sandbox ours to fix?", "No. FedEx announced maintenance for that hour."),
    turn(
      "and the certificate?",
      run("kubectl describe certificate parcel", "Reason: DNS01 challenge pending"),
      "The renewal was waiting for a DNS record. I added it, and it went through.",
    ),
    turn("anything in the import logs?", "The nightly import ran clean, in 14 minutes."),
    turn(
      "write it up for the next shift",
      edit("docs/on-call.md", "Check for inactive slots when the disk fills."),
      "The handover is in docs/on-call.md.",
    ),
  ],
  "support-monday": [
    turn("let's work through the support tickets", "There are three open ones. The oldest is from Friday."),
    turn(
      "parcels to Norway are held at the border",
      "The customs form had no HS codes. They are copied from the order now.",
    ),
    turn("next, the doubled emails", "Two workers picked up the same notification. It has a unique key now."),
  ],
  "support-tuesday": [
    turn("Norway is missing from the country picker", "YAML read its code, NO, as false. I quoted it."),
    turn("next, the logo on the tracking page", "It was served over plain HTTP. Fixed."),
    turn("add a customs page to the help centre", "Added, under International."),
  ],
  "dev-setup": [
    turn(
      "make a compose file for local work",
      edit("compose.yaml", "services:\n  db:\n    image: postgres:16"),
      "Docker starts Postgres and a mail catcher. It needs no certificate and about 2 GB of disk.",
    ),
  ],
};

export function writeHistory(home) {
  Object.entries(SESSIONS).forEach(([id, turns], day) => {
    const session = startSession(home, { id, cwd: FOLDER });
    const start = Date.parse("2026-03-02T10:00Z") + day * 24 * HOUR;
    turns.forEach(
      ({ prompt, reply, steps }, index) => void session.turn(start + index * 120_000, prompt, reply, steps),
    );
  });
}
