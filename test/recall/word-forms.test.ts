import { beforeAll, expect, test } from "vitest";
import { judgePrompt } from "../../lib/recall/gate.ts";
import { splitSentences } from "../../lib/turns/sentences.ts";
import { injectionOf, setClock, startSession } from "../support/history.ts";
import { createHome, createSharedHome } from "../support/home.ts";

const home = createSharedHome();

const PROMPTS = {
  russian: "Исправь ошибку в корзине при оплате картой",
  limits: "Увеличь лимиты каналов и обнови список в отчёте, см. ПолучитьНастройки",
  ukrainian: "Додай перевірку у кошику після міграції, бо на сторінці збій",
  arabic: "أصلح الفاتورة، ثم افتح صفحة الإعدادات؟ رقم ٤٠٤٧",
  vowelled: "مُشْكِلَةٌ في التَّسْجِيلِ",
  persian: "گزارش‌های کاربران را پاک کن",
  hebrew: "תקן את החשבונית בעמוד הסל, היא שמורה בredis",
  pointed: "הַמִּשְׁתַּמְּשִׁים בבית־ספר",
  greek: "Διόρθωσε τα σφάλματα του τιμολογίου",
  hindi: "फ़ाइलों की गलतियों को सुधारो। भुगतान।",
  armenian: "Ուղղիր սխալները։",
  korean: "앱에서 탭이 안 보여",
  decomposed: "환불을 처리해".normalize("NFD"),
  thai: "แก้ไขปุ่มชำระเงินในเว็บ",
  khmer: "ជួសជុលវិក្កយបត្រនេះ។",
  kana: "ﾃﾞｰﾀﾍﾞｰｽが遅い",
  letters: "Łódź, København, Đà Nẵng, cœur, Größe, IŞIK, İzmir",
  german: "Die Rechnungen in den Warenkörben sind falsch",
  spanish: "Revisa las migraciones que borramos",
  portuguese: "Faltam as notificações",
  french: "Les journaux sont supprimés",
  polish: "Popraw ceny w koszyku i na fakturze zamówienia",
  turkish: "Sepetteki ödemelerin isteği bozuk",
  english: "The state of the prism docks",
};

beforeAll(async () => {
  setClock(home, "2026-12-10T12:00Z");
  for (const [index, [id, prompt]] of Object.entries(PROMPTS).entries())
    startSession(home, { id }).turn(`2026-11-${String(index + 1).padStart(2, "0")}T10:00Z`, prompt, "OK");
  await home.run(["sync", "--no-llm"]);
});

const search = async (...words) => (await home.json(["search", ...words])).hits;

test.concurrent.each([
  ["russian", "корзина ошибок оплаты исправили", "Исправь ошибку корзине оплате"],
  ["limits", "лимит канала списки отчет настройка", "лимиты каналов список отчёте ПолучитьНастройки"],
  ["ukrainian", "перевірка кошиків міграція сторінка", "перевірку кошику міграції сторінці"],
  ["arabic", "فاتورة والصفحات اعدادات 4047", "الفاتورة صفحة الإعدادات ٤٠٤٧"],
  ["vowelled", "المشكلة تسجيل", "مُشْكِلَةٌ التَّسْجِيلِ"],
  ["persian", "گزارشها كاربر", "گزارش کاربران"],
  ["hebrew", "ובחשבוניות עמודים סל redis", "החשבונית בעמוד הסל בredis"],
  ["pointed", "משתמש ספר", "הַמִּשְׁתַּמְּשִׁים ספר"],
  ["greek", "ΣΦΑΛΜΑ τιμολόγιο", "σφάλματα τιμολογίου"],
  ["hindi", "फाइल गलती भुगतान", "फ़ाइलों गलतियों भुगतान"],
  ["armenian", "սխալ", "սխալները"],
  ["korean", "앱을 탭", "앱 탭"],
  ["decomposed", "환불", "환불".normalize("NFD")],
  ["thai", "ชำระเงิน", "ชำระเงิน"],
  ["khmer", "វិក្កយបត្រ", "វិក្កយបត្រ"],
  ["kana", "データベース", "ﾃﾞｰﾀﾍﾞｰｽ"],
  ["letters", "lodz kobenhavn coeur groesse ışık izmir", "Łódź København cœur Größe IŞIK İzmir"],
  ["german", "Rechnung Warenkorb", "Rechnungen Warenkörben"],
  ["spanish", "migración borrar", "migraciones borramos"],
  ["portuguese", "notificação", "notificações"],
  ["french", "supprimer", "supprimés"],
  ["polish", "koszyk zamówienie", "koszyku zamówienia"],
  ["turkish", "sepet ödeme istek", "Sepetteki ödemelerin isteği"],
])("%s: %s is found, highlighted and shown @slow", async (session, words, highlighted) => {
  const [[best], [message], { messages }] = await Promise.all([
    search(words),
    search("--raw", words),
    home.json(["show", session, "--grep", words]),
  ]);
  expect([best?.session, message?.session]).toEqual([session, session]);
  for (const { snippet, highlights } of [best, message])
    expect(highlights.map(([from, to]) => snippet.slice(from, to)).join(" ")).toBe(highlighted);
  expect(messages.map(({ text }) => text)).toEqual([PROMPTS[session]]);
});

test.concurrent.each(["stata", "prisma", "docker", "the Rechnung", '"ошибка в корзине"', "оплата NOT корзины"])(
  "%s finds nothing",
  async (words) => expect(await search("--raw", words)).toEqual([]),
);

test.concurrent.each(['"الفاتورة ثم"', '"مشكلة في التسجيل"', '"lodz kobenhavn"'])(
  "the phrase %s is found across marks and punctuation",
  async (phrase) => expect(await search(phrase)).toHaveLength(1),
);

test.each([
  ["как мы исправили ошибки оплаты в корзине?", "Исправь ошибку"],
  ["كيف أصلحنا فاتورة صفحة إعدادات؟", "أصلح الفاتورة"],
  ["Πώς διορθώσαμε το σφάλμα στο τιμολόγιο;", "Διόρθωσε τα σφάλματα"],
])("the prompt hook answers %s", async (prompt, quoted) => {
  expect(await injectionOf(home, "user-prompt-submit", startSession(home).input({ prompt }))).toContain(quoted);
});

test("a remembered note is found in other forms of its words", async () => {
  const own = createHome();
  await own.run(["remember", "Не кэшируй корзину при оплате"]);
  const { hits } = await own.json(["search", "корзина оплата"]);
  expect(hits.map(({ kind }) => kind)).toEqual(["remembered"]);
  expect((await own.json(["decisions", "корзины"])).remembered).toHaveLength(1);
});

test("forget --match takes out the form that was given, and its stem with it @slow", async () => {
  const own = createHome();
  setClock(own, "2026-12-10T12:00Z");
  startSession(own, { id: "given" }).turn("2026-11-01T10:00Z", "Напиши Смирнову письмо", "OK");
  startSession(own, { id: "other" }).turn("2026-11-02T10:00Z", "Звонила Смирнова", "OK");
  await own.run(["sync", "--no-llm"]);
  await own.run(["forget", "--match", "Смирнову", "--yes"]);
  expect((await own.json(["search", "Смирнов"])).hits.map(({ session }) => session)).toEqual(["other"]);
});

test.each(["أين ملف الإعدادات؟", "Πού είναι οι ρυθμίσεις;", "Որտե՞ղ է ֆայլը", "почему падает сборка", "ตั้งค่าแคชยังไง"])(
  "%s is a question",
  (prompt) => expect(judgePrompt(prompt).question).toBe(prompt),
);

test("sentences end at the marks of other scripts", () => {
  expect(splitSentences("यह ठीक है। هل انتهى؟ ٹھیک ہے۔ 好。Done")).toEqual([
    "यह ठीक है।",
    "هل انتهى؟",
    "ٹھیک ہے۔",
    "好。",
    "Done",
  ]);
});
