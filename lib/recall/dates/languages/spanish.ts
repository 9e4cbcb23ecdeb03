import * as say from "../vocabulary.ts";

const MONTHS = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre".split(" ");
const WEEKDAYS = "lunes martes miercoles jueves viernes sabado domingo".split(" ");
const NUMBERS = "un|una dos tres cuatro cinco seis siete ocho nueve diez once doce".split(" ");
const FEW = "unos|unas|pocos|pocas|varios|varias|algunos|algunas|un par de";
const UNITS: say.Words<say.Unit> = {
  "minuto|minutos": "minute",
  "hora|horas": "hour",
  "dia|dias": "day",
  "semana|semanas": "week",
  "mes|meses": "month",
  trimestre: "quarter",
  "ano|anos": "year",
};
const UNIT = `(${say.listWords(UNITS)})`;

export function describeSpanish(): say.Language {
  return {
    rules: [
      say.matchWords({
        hoy: say.TODAY,
        ayer: say.YESTERDAY,
        "anteayer|antes de ayer": say.TWO_DAYS_AGO,
        anoche: say.LAST_NIGHT,
        "esta manana": { ...say.TODAY, ...say.MORNING },
        "esta tarde": { ...say.TODAY, ...say.AFTERNOON },
        "fin de semana": say.WEEKEND,
        "recientemente|ultimamente|hace poco": say.RECENTLY,
        "el otro dia": say.THE_OTHER_DAY,
        "hace tiempo|hace un tiempo": say.A_WHILE_AGO,
        primavera: say.SPRING,
        verano: say.SUMMER,
        otono: say.AUTUMN,
        invierno: say.WINTER,
      }),
      [
        new RegExp(`\\b(?:est[ae] ${UNIT}|${UNIT} pasad[ao]|pasad[ao] ${UNIT})\\b`, "g"),
        (current, past, pastInverted) => ({
          unit: say.lookUp(UNITS, current || past || pastInverted),
          offset: current ? 0 : -1,
        }),
      ],
      [new RegExp(`\\b(hace|ultim[ao]s?) (?:(?:(${FEW}) )?(?:(\\w+) )??)${UNIT}\\b`, "g"), readCount],
      [
        new RegExp(`\\b(?:(\\d\\d?) de )?(${MONTHS.join("|")})\\b`, "g"),
        (day, name) => ({ month: say.readNumber(MONTHS, name), ...(day ? { day: Number(day) } : { doubtful: true }) }),
      ],
      [new RegExp(`\\b(${WEEKDAYS.join("|")})\\b`, "g"), (name) => ({ weekday: say.readNumber(WEEKDAYS, name) })],
    ],
    glue: "de|del|de la",
    through: "y|a|al",
    leading: {
      "en|durante|entre|de|del": say.IN,
      "el|la|los|las|a|este": say.FILLER,
      pasado: say.LAST,
      "alrededor de|alrededor del|hacia": say.AROUND,
      desde: say.SINCE,
      "despues de|despues del": say.AFTER,
      "antes de|antes del": say.BEFORE,
      hasta: say.UNTIL,
      "principios de|principios del|comienzos de|inicios de": say.EARLY,
      "mediados de|mediados del": say.MID,
      "finales de|finales del|fines de": say.LATE,
      "semana del": say.WEEK_OF,
      "cada|todos los|proximo": say.UNRELATED,
    },
    trailing: {
      "pasado|pasada": say.LAST,
      "mas o menos": say.AROUND,
      "por la manana": say.MORNING,
      "por la tarde": say.AFTERNOON,
      "por la noche": say.NIGHT,
    },
  };
}

function readCount(word: string, few: string, number: string, unit: string): say.Meaning | undefined {
  const uncounted = few || unit.endsWith("as") || unit.endsWith("os") || unit === "meses" ? say.FEW : 1;
  const count = number ? say.readNumber(NUMBERS, number) : uncounted;
  return say.countUnits(word === "hace" ? "ago" : "within", count, say.lookUp(UNITS, unit));
}
