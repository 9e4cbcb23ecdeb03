const VERBS = `begin began begun, break broke broken, bring brought, build built, buy bought, catch caught,
  choose chose chosen, come came, draw drew drawn, drive drove driven, eat ate eaten, fall fell fallen, feel felt,
  find found, fly flew flown, forget forgot forgotten, freeze froze frozen, get got gotten, give gave given,
  go went gone, grow grew grown, hang hung, hide hid hidden, hold held, keep kept, know knew known, lose lost,
  make made, meet met, override overrode overridden, overwrite overwrote overwritten, pay paid, rebuild rebuilt,
  rerun reran, rewrite rewrote rewritten, run ran, say said, see saw seen, sell sold, send sent, show shown,
  shrink shrank shrunk, speak spoke spoken, speed sped, spend spent, stick stuck, take took taken, teach taught,
  tell told, think thought, throw threw thrown, undo undid undone, win won, write wrote written`;
const NOUNS = "child children, index indices, matrix matrices, person people, vertex vertices";

/** Irregular English forms that a stemmer misses, each with its base form. */
export const IRREGULAR_FORMS = new Map(
  `${VERBS}, ${NOUNS}`.split(/,\s+/).flatMap((line) => {
    const [plain = "", ...forms] = line.split(" ");
    return forms.map((form) => [form, plain]);
  }),
);
