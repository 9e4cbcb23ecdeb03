import type { Language, Veto } from "./language.ts";

const DISTANT_TIME =
  "(?<!既|既然|自|自[从從])上次|上一次|上回|(?:^|[我们們你,下])(?:之前|以前)|昨天|昨晚|前天|上[个個]?(?:[周週月]|星期|[礼禮]拜)|去年|前[几幾两兩]天|前[阵陣]子|(?:天|[周週月])前|[当當][时時初]|那次|之前的(?:[会會对對][话話])";
const QUESTION = "怎[么麼样樣]|如何|什[么麼]|啥|哪|[为為]何|是不是|有[没沒]有|[吗嗎]";
const WE_DID = "我|咱|[来來][着著]|的[ ?!.。~]*$|原因|[过過]|(?:做|干|幹|改|修)了|解[决決]|[讨討][论論]|[决決]定";

const THIS_CONVERSATION: Veto = {
  name: "points at the present conversation",
  pattern: "[刚剛]|上面|[这這][个個次](?:[会會对對][话話])",
  except: DISTANT_TIME,
};

/** Simplified and traditional characters stand side by side. */
export const chinese: Language = {
  name: "Chinese",
  sign: /^[^ぁ-ん一-鿿]*[一-鿿][^ぁ-ん]*$/,
  resume: {
    name: "asks where the work stopped",
    needs: [
      "^(?:我[们們]?|咱[们們]|上次|之前|昨天)*(?:(?:做|[进進]行|聊|弄)到哪|在(?:做|忙)(?:什[么麼]|啥)[来來][着著])",
    ],
  },
  cues: [
    {
      name: "appeals to memory of earlier work",
      needs: ["[还還][记記]得|[记記]不[记記]得|[记記]得.*[吗嗎]|[来來][着著][ ?!.。~]*$"],
      unless: [THIS_CONVERSATION],
    },
    {
      name: "asks about work at a distant time",
      needs: [DISTANT_TIME, `${QUESTION}|找一?[下找]|查一下|[总總][结結]|回[顾顧]`, WE_DID],
      unless: [{ name: "is about the program as it is now", pattern: "[现現]在|今天.*[不错錯]" }],
    },
    {
      name: "asks whether something happened before",
      needs: [
        "(?:遇到|碰到|[见見]|做|[处處]理|[讨討][论論]|[试試]|修|解[决決])[过過]",
        "[吗嗎]|有[没沒]有|是不是|[没沒]有?[ ?!.。~]*$",
      ],
      unless: [THIS_CONVERSATION],
    },
    { name: "names an earlier occasion", needs: ["的那一?[次回][ ?!.。~]*$"], unless: [THIS_CONVERSATION] },
    {
      name: "asks when, how or why something was done",
      needs: ["我[们們]?是?(?:什[么麼][时時]候|哪天|怎[么麼]|[为為]什[么麼]).*(?:的[ ?!.。~]*$|[选選]了|[决決]定)"],
      unless: [THIS_CONVERSATION],
    },
    {
      name: "asks how a piece of work stands",
      needs: ["(?:做|[进進][行展])到哪|[进進][展度](?:如何|怎[么麼][样樣])"],
      unless: [THIS_CONVERSATION],
    },
  ],
  vetoes: [],
};
