import { type Language, type Veto, words } from "./language.ts";

const DISTANT_TIME = words(
  "gestern|vorgestern|neulich|damals|kurzlich|letztens|(?:letzte|vorige|vergangene)[nsmr]? (?:mal|woche|monat|jahr|\\w+tag|mittwoch|sitzung|session)",
  "vor (?:\\w+ ){1,2}(?:tagen|wochen?|monat(?:en)?)|am (?:\\w+tag|mittwoch)|(?:fruheren|anderen|vorherigen) (?:sitzung|session|unterhaltung)",
);
const WH = "\\b(?:was|wie|wann|wo|woran|womit|warum|wieso|weshalb|welche[nsmr]?)";
const DID_WE = "(?:haben|hatten|sind|waren) wir|(?:habe?|hatte|bin|war) ich";
/** Without a participle, "haben wir" means "do we have". */
const PARTICIPLE = words("(?!insgesamt)\\w*ge\\w{2,}(?:t|en)|\\w+iert|(?:be|ent|ver|er)\\w{3,}(?:t|en)");

const THIS_CONVERSATION: Veto = {
  name: "points at the work at hand",
  pattern: words("gerade|eben|soeben|oben|hier|jetzt|falsch|kaputt|vergessen|ubersehen"),
  except: DISTANT_TIME,
};

export const german: Language = {
  name: "German",
  sign: /\b(?:wir|ich|du|war|hie|hiess|der|mich)\b/,
  resume: {
    name: "asks where the work stopped",
    needs: [
      `(?:wo (?:${DID_WE})(?: zuletzt| gestern| letztes mal)?(?: stehen ?geblieben| aufgehort)?|woran (?:${DID_WE}) (?:zuletzt )?gearbeitet)\\W*$`,
    ],
  },
  cues: [
    {
      name: "appeals to memory of earlier work",
      needs: [words("erinnerst du dich|wei(?:ß|ss)t du noch|erinnere? mich(?: daran)?,? (?:wie|was|warum|wann)")],
      unless: [THIS_CONVERSATION],
    },
    {
      name: "asks about work at a distant time",
      needs: [
        DISTANT_TIME,
        `${WH} (?:\\w+ ){0,3}(?:${DID_WE}|hast du|war|hie(?:ß|ss))\\b|^(?:${DID_WE})\\b|^(?:zeig|such|finde|fass)\\w* .*\\b(?:wir|ich)\\b`,
      ],
    },
    {
      name: "asks whether something happened before",
      needs: [words(DID_WE), words("schon (?:ein)?mal|jemals|fruher schon")],
    },
    {
      name: "asks what, when, how or why something was done",
      needs: [`${WH} (?:\\w+ ){0,2}(?:${DID_WE})\\b`, PARTICIPLE],
      unless: [THIS_CONVERSATION],
    },
    {
      name: "tries to remember a thing",
      needs: [`${WH} (?:war|hie(?:ß|ss)) .*\\bnoch ?(?:mal|gleich)\\b`],
      unless: [THIS_CONVERSATION],
    },
    {
      name: "asks how a piece of work stands",
      needs: [
        words(
          "wie weit sind wir (?:mit|bei)|wo stehen wir (?:mit|beim?)|wie ist der stand (?:bei|beim|mit|von|der|des)",
        ),
      ],
    },
  ],
  vetoes: [],
};
