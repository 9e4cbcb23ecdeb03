import { anyOf, type Language, type Veto } from "./language.ts";

/** The past tense fuses with the verb into a syllable that ends in ㅆ. */
const PAST = "[했었았였됐봤왔줬썼쳤꿨렸졌웠냈갔났랐뒀뤘겼켰혔췄뺐짰껐놨샀섰쟀팠폈셨녔볐탰땠잤쐈떴컸렀]";
const END = "(?=[ ?.!,~ㅋㅎㅠ]|$)";
const WH = "(?:언제|어떻게|어케|어디|뭐|뭘|뭔|무슨|무엇|왜|어떤|어느|누가|몇|얼마)";
/** Endings with which one asks oneself to remember. */
const MUSING = `${PAST}(?:더라|드라|더랬|던가|었나|었지|었죠)`;
const PAST_QUESTION = `(?:${PAST}|있었)(?:(?:지|죠|나|니|냐|는지|습니까|던가|더라|을까)요?${END}|.{0,4}\\?)`;
const DISTANT_TIME = anyOf(
  "어제|그제|그저께|엊그제|예전|옛날|저번|지난 ?(?:번|주|달|해|밤|분기|스프린트|[월화수목금토일]요일)|작년|그 ?때|요전|일전에|과거에|최근에",
  "(?:며칠|얼마|이틀|사흘|\\d+ ?일|주일?|달|개월|년|한참) ?전|(?:^|우리 |내가 |이거 |혹시 )전에|전에도|이전에|[월화수목금토일]요일|주말에|\\d+월|이번 ?(?:주|달)|오늘 (?:오전|아침)",
  "(?:이전|지난|다른|전) ?(?:세션|대화|채팅)",
);
const LOOK_UP = "(?:찾아|알려|보여|말해|검색해|요약해|정리해|설명해) ?(?:줘|주|봐|줄)";

const THIS_CONVERSATION: Veto = {
  name: "points at the present conversation",
  pattern: "방금|아까|지금|위에서|(?:조금|좀|분) ?전|이번? (?:세션|대화)|여기",
  except: DISTANT_TIME,
};
const PRESENT_MISTAKE: Veto = {
  name: "asks about a mistake in the work at hand",
  pattern: "잘못|틀렸|빠뜨|놓쳤|깨졌|깨뜨|실패했|안 ?됐|왜 ?(?:났|터졌|죽었|멈췄)|망가",
  except: DISTANT_TIME,
};

export const korean: Language = {
  name: "Korean",
  sign: /[가-힣]/,
  resume: {
    name: "asks where the work stopped",
    needs: [
      "어디|뭐|뭘|무슨|하던",
      `^(?:(?:우리가?|내가|나|제가|저희|그래서|근데|자|음|어제|저번에?|지난 ?번에?|마지막(?:으로|에)),? )*${anyOf(
        "어디까지 ?(?:작업|진행)?(?:했|하다|하고|됐|왔)",
        "어디서 (?:멈|끊|끝)",
        "(?:뭐|뭘|무슨 (?:작업|일)) ?(?:하고 ?있었|하다가? ?말|하던 중)",
        "하던 ?(?:거|게|작업|일)이? 뭐",
      )}`,
      "더라|[지죠나까]요?[ ?!.。~]*$|\\?",
    ],
  },
  cues: [
    {
      name: "appeals to memory of earlier work",
      needs: [
        "기억|생각|까먹|잊어",
        `기억 ?(?:나|하)(?:니|나요|세요|시나요|시죠|지|냐)${END}|기억 ?나요?[ ?!.。~]*$|기억 ?(?:해|나)요?\\?|(?:${PAST}는지|던).*(?:(?:기억|생각)이? ?(?:잘 )?안 ?나|까먹|잊어버)`,
      ],
      unless: [THIS_CONVERSATION],
    },
    {
      name: "asks whether something happened before",
      needs: [
        "적",
        `[가-힣] ?적이?[은도]? ?(?:있|없)(?:었|나|니|냐|지|죠|던|는지|을까|습니까|어요?\\?|\\?)`,
        `(?:[한본친된난쓴든운은린꾼낸룬눈간온]|던) ?적`,
      ],
    },
    {
      name: "asks about work at a distant time",
      needs: [
        DISTANT_TIME,
        `${PAST_QUESTION}|${WH}.*${PAST}(?:어|음)요?[ ?!.。~]*$|(?:던|쓴|만든|고친|짠|바꾼|(?:작업|결정|논의|수정|해결|얘기)한|한 (?:일|거|것|작업)|작업|세션|대화).*(?:${LOOK_UP}|뭐|어디|어딨|이어서|아니[야었])|던 ?(?:.{0,20} )?(?:거|것|건|그거)[ ?!.。~]*$|${PAST}잖아|(?:던|${PAST}던) ?(?:것|거) ?같`,
      ],
      unless: [
        {
          name: "is about the program or its data",
          pattern:
            "(?:는데|[은한]데).*(?:지금|오늘|갑자기|이제)|(?:가입|매출|주문|방문|접속)[가-힣]* .*(?:몇|얼마|보여)",
        },
      ],
    },
    {
      name: "wants something done the way it was before",
      needs: ["처럼|대로|같이|방식", `${DISTANT_TIME}(?:처럼|.*(?:던|한) ?(?:것처럼|거처럼|대로|방식))`],
    },
    {
      name: "tries to remember what was done",
      needs: [
        PAST,
        `${MUSING}|${WH}.*${PAST}(?<!됐)(?:지|죠)요?${END}|(?:우리|내가|제가|저희|오늘|언제).*${PAST_QUESTION}(?<=${WH}.*)|기로 ?${PAST_QUESTION}|(?:${PAST}던|${PAST}었는지) .*${LOOK_UP}|${PAST}지 않았?[나어니]`,
      ],
      unless: [THIS_CONVERSATION, PRESENT_MISTAKE],
    },
    {
      name: "asks how a piece of work stands",
      needs: [
        "어디까지|진행|어떻게 ?[됐돼되]",
        `어디까지 ?(?:작업|진행)?(?:했|됐|왔|되었)|진행 ?(?:상황|상태|현황)[은이]? ?(?:어때|어떻|알려|\\?)|(?:작업|건|이슈|마이그레이션)[은는]? 어떻게 ?(?:됐|[돼되] ?가)`,
      ],
      unless: [THIS_CONVERSATION],
    },
  ],
  vetoes: [{ name: "asks to keep something in mind", pattern: "기억해 ?(?:줘|둬|두|주세요|놔)" }],
};
