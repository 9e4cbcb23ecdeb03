import type { Language, Veto } from "./language.ts";

const DISTANT_TIME =
  "前回|以前|昨日|一昨日|先週|先月|去年|昨年|先日|この前|この間|こないだ|過去に|あの時|(?:^|[、はも])前[にも]|(?:日|週間|[かヶカ]月)前|前の(?:セッション|会話|チャット)|曜日?に";
const PAST_QUESTION =
  "[ただ](?:の|ん(?:だ|です)|のです)?(?:か|かな|よね|っけ)?\\?|[ただ](?:の|んです|のです)?(?:か|かな)。?$";

const THIS_CONVERSATION: Veto = {
  name: "points at the present conversation",
  pattern: "さっき|先ほど|たった今|今の|上記|この(?:会話|セッション)",
  except: DISTANT_TIME,
};

export const japanese: Language = {
  name: "Japanese",
  sign: /[ぁ-ん]/,
  resume: {
    name: "asks where the work stopped",
    needs: [
      "^(?:(?:前回|昨日)は?、?)?(?:どこまで(?:やっ|進ん|進み|進め|作業し)|何を?(?:して|やって)い?(?:た|まし))",
      `${PAST_QUESTION}|っけ`,
    ],
  },
  cues: [
    {
      name: "tries to remember what was done",
      needs: ["(?:[^ん]た|[んい]だ|たんだ|たんでした|いつだ)っけ"],
      unless: [THIS_CONVERSATION],
    },
    {
      name: "appeals to memory of earlier work",
      needs: ["覚えて(?:い?る|い?ます|ない)(?:か|\\?)|たか思い出せ"],
      unless: [THIS_CONVERSATION],
    },
    {
      name: "asks whether something happened before",
      needs: ["[ただ]こと[がは]?あ(?:る|ります|った|りました)(?:か|\\?|っけ|よね)"],
    },
    {
      name: "asks about work at a distant time",
      needs: [DISTANT_TIME, `${PAST_QUESTION}|っけ|(?:[ただ]|の作業).*(?:教えて|探して|思い出|まとめて)`],
    },
    { name: "asks when something was done", needs: ["いつ(?!も)", PAST_QUESTION], unless: [THIS_CONVERSATION] },
    {
      name: "asks how a piece of work stands",
      needs: ["どこまで進|の進捗は|の件は?、?どうなっ"],
      unless: [THIS_CONVERSATION],
    },
  ],
  vetoes: [],
};
