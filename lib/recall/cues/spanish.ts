import { type Language, type Veto, words } from "./language.ts";

const DISTANT_TIME = words(
  "ayer|anteayer|anoche|(?:ultima|otra|aquella) vez|(?:vez|semana|mes|ano|lunes|martes|miercoles|jueves|viernes) pasad[oa]|el otro dia|el (?:lunes|martes|miercoles|jueves|viernes)",
  "hace (?:\\w+ ){0,3}(?:dias?|semanas?|mes|meses|tiempo)|(?:sesion|conversacion) (?:anterior|pasada)|(?:otra|ultima) (?:sesion|conversacion)",
);
const WH = "(?:^|[¿,] ?|\\by )(?:(?:en|por|de|con) )?(?:que|como|cuando|donde|cual(?:es)?)\\b";
/** "We" forms in -amos and -imos are also present tense, so they count only beside a time. */
const SURELY_PAST =
  "hicimos|hice|tuvimos|tuve|pusimos|puse|dijimos|estuve|estuvimos|decidimos|decidi|elegimos|elegi|resolvimos|resolvi|\\w+abamos";

const THIS_CONVERSATION: Veto = {
  name: "points at the work at hand",
  pattern: words("acab(?:o|as|amos) de|arriba|ahora|aqui|mal|hace un (?:momento|rato)"),
  except: DISTANT_TIME,
};

export const spanish: Language = {
  name: "Spanish",
  sign: /¿|\b(?:que|como|cuando|donde|cual|cuales|hemos|habiamos|vez|acuerdas|recuerdas|recuerdame|ayer)\b/,
  resume: {
    name: "asks where the work stopped",
    needs: [
      "(?:donde (?:lo dejamos|nos quedamos|me quede)|en que (?:estaba|estabamos)(?: trabajando)?|por donde ibamos)(?: ayer| la ultima vez)?\\W*$",
    ],
  },
  cues: [
    {
      name: "appeals to memory of earlier work",
      needs: [
        words(
          "te acuerdas|recuerdas|(?:recuerdame|no recuerdo|no me acuerdo de) (?:que|como|cuando|donde|por que) (?:\\w+ )?\\w+[ai]mos",
        ),
      ],
      unless: [THIS_CONVERSATION],
    },
    {
      name: "asks about work at a distant time",
      needs: [
        DISTANT_TIME,
        `${WH}|¿|\\b(?:busca|dime|resume|recuerdame)\\b`,
        words(`${SURELY_PAST}|\\w+[ai]mos|\\w+[ai]ste|fue|era|estaba|trabaje|arregle|use|cambie|solucione|configure`),
      ],
    },
    {
      name: "asks whether something happened before",
      needs: [words("(?:hemos|habiamos|he) \\w+(?:do|to|cho)|\\w+[ai]mos"), "\\balguna vez\\b|\\bantes\\?"],
    },
    {
      name: "asks what, when, how or why something was done",
      needs: [
        WH,
        `${words(SURELY_PAST)}|\\bcuando (?:fue que|(?:arregl|cambi|migr|implement|agreg)(?:e|amos))\\b|\\bcomo (?:arregl|solucion)(?:e|amos) (?:el|la|lo|aquel)`,
      ],
      unless: [THIS_CONVERSATION],
    },
    {
      name: "asks how a piece of work stands",
      needs: [words("como (?:vamos con|quedo lo de)|(?:en que|donde) (?:nos )?quedamos con")],
    },
  ],
  vetoes: [],
};
