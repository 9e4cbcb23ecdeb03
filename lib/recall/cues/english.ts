import {
  ANY_OF_US,
  DESCRIBES_A_FEATURE,
  DISTANT_TIME,
  LOOK_UP,
  MONTH,
  NO_SUBJECT,
  NOT_OWN_WORK,
  OPENING,
  OTHER_SESSION,
  PAST_VERB,
  PRESENT_MISTAKE,
  RUNNING_NOW,
  SOFTWARE_SESSION,
  STATEMENT_OR_ORDER,
  THIS_CONVERSATION,
  TIME_KEYWORDS,
  TROUBLE_NOW,
  WE,
  WE_DID,
  WH,
} from "./english-parts.ts";
import { respellEnglish } from "./english-spelling.ts";
import { anyOf, type Language, words } from "./language.ts";

const PAST_QUESTION = `${OPENING}(?:(?:in|on|for|at|with) )?(?!when ${WE} )${WH}\\b[^,]*\\b${PAST_VERB}\\b|\\b(?:did|didnt|was|were|have) ${ANY_OF_US}\\b`;
const SETTLE =
  "(?:decide|discuss|talk|agree|settle|conclude|figure|solve|resolve|try|tried|investigate|evaluate|consider|look(?:ed)? (?:at|into)|work(?:ed)? on|deal|run into|come across|encounter|end(?:ed)? up|rule|go with|benchmark|finish|ship|land|merge the|keep th|get around to)";
const MADE =
  "(?:wrote|made|built|ran|chose|picked|used|found|came up with|set up|put together|decided|agreed|discussed|talked|settled|fixed|solved|patched|tried|stopped|switched|dropped|removed|drafted|designed)";
const WHEN_LEFT =
  "(?: (?:last|again|last time|yesterday|before|here|last session|last night|on friday|in this (?:repo|project)))*";

export const english: Language = {
  name: "English",
  respell: respellEnglish,
  resume: {
    name: "asks where the work stopped",
    keywords:
      "where did|where had|where have|where we|where i|where were|where was|what was|what were|what i was|what we were|what did|catch me up",
    needs: [
      `${anyOf(
        `where (?:(?:did|had|have) )?${WE} (?:(?:leave|left)(?: things| it)?(?: off)?|stop(?:ped)?|g[eo]t to)${WHEN_LEFT}`,
        `where (?:were we|was i|we were|i was)(?: at)?${WHEN_LEFT}`,
        `what (?:was i|were we|i was|we were) (?:last )?(?:working on|doing|up to|in the middle of)(?: (?:last|again|last time|before|here))*`,
        `what (?:did ${WE} (?:do|work on) (?:in the )?last(?: time| session)?|was the last thing ${WE} (?:did|worked on))`,
        "catch me up",
      )}(?:\\W*$|,)`,
    ],
  },
  cues: [
    {
      name: "appeals to memory of earlier work",
      keywords: "remember|remind|recall|forget|forgot|my memory|bell",
      needs: [
        anyOf(
          `\\b(?:do you|dont you|can you|happen to|${OPENING}you) (?:still )?(?:remember|recall) (?!to |how to |this |that (?:i|we) (?:prefer|use|want)\\b)`,
          `${OPENING}(?:remember|recall) (?:when ${ANY_OF_US} ${PAST_VERB}|that time|our (?:discussion|decision|talk)|(?:the|that) [^,]+\\b${ANY_OF_US} ${PAST_VERB}|${WH}\\b.*\\b${ANY_OF_US} ${PAST_VERB}|.*\\?)`,
          `\\b(?:remind me|forg[eo]t|(?:cant|dont|not|trying to|help me) (?:remember|recall)),? (?:${WH}|if|whether|of|about|the)\\b.*\\b(?:${ANY_OF_US} (?:\\w+ )?${PAST_VERB}|was|were|did)\\b(?! going to)`,
          `\\bi (?:vaguely |seem to |do )?(?:remember|recall) (?:us|we|you|\\w+ing)\\b`,
          "(?:refresh|jog) my memory|rings? (?:a|any) bell",
        ),
      ],
    },
    {
      name: "asks whether something happened before",
      keywords: "ever|before|previously|past|already|once|first time",
      needs: [
        words("have|havent|had|did|didnt|has|hasnt|was|sure|think|swear|know|like|thought|once|is this"),
        anyOf(
          `\\b(?:have|havent|had|did|didnt) ${WE} (?:ever|previously|once)\\b`,
          `\\b(?:have|havent|had|did|didnt|has|hasnt) (?:${ANY_OF_US}|this|that|it)\\b.* (?:before|previously|in the past)(?:\\W*$|[?,:]| (?:in|on|or|with|somewhere)\\b)`,
          `\\b(?:have|did) ${WE} already ${SETTLE}|\\b(?:has (?:this|that|it)|was there) ever\\b`,
          `\\b(?:we|you) (?:once ${PAST_VERB}|${PAST_VERB}\\b.* once,).*\\b${WH}\\b`,
          `\\b(?:sure|think|swear|know|like|thought) ${WE} (?:have|already|${PAST_VERB})\\b.*\\b(?:before|once)(?:\\W*$|,)`,
          `\\bis this the first time ${WE}\\b`,
        ),
      ],
      unless: [THIS_CONVERSATION],
    },
    {
      name: "asks what, when, how or why something was done",
      keywords: "did i|did we|was i|were we|have i|have we|had i|had we",
      needs: [
        anyOf(
          `\\b${WH}(?: (?!if\\b)[\\w./-]+){0,5} did ${WE}\\b`,
          `\\b${WH}(?: \\w+){0,2} (?:was i|were we) (?!suppos)\\w+ing\\b`,
          `\\b${WH}(?: \\w+){0,3} (?:have|had) ${WE} (?:been|worked|done|tried|decided)\\b`,
          `${OPENING}(?:did|have|had) ${WE} ${SETTLE}`,
        ),
      ],
      unless: [THIS_CONVERSATION, PRESENT_MISTAKE, NO_SUBJECT],
    },
    {
      name: "wants earlier work confirmed",
      keywords: "didnt i|didnt we|havent i|havent we|hadnt i|hadnt we|wasnt there",
      needs: [`${OPENING}(?:\\w+nt ${WE}|wasnt there an?) (?!tell|ask|say)|\\w+nt we\\W*$`],
      unless: [THIS_CONVERSATION],
    },
    {
      name: "asks for a thing from earlier work",
      keywords: "was the|was that|was it|was our|was my|were the|were those|what was|how was|what came",
      needs: [
        anyOf(
          `\\b${WH}(?: \\w+){0,2} (?:was|were) (?:the|that|those|it)\\b[^,]*\\b${ANY_OF_US} (?:\\w+ly )?${PAST_VERB}\\b`,
          `\\bwhat was (?:the|our|my) (?:\\w+ )?(?:fix|solution|cure|remedy|culprit|workaround|decision|conclusion|outcome|verdict|reason|reasoning|rationale|cause|plan|approach|trick|deal)(?: (?:for|on|of|to|about|with|behind|when|in)\\b|\\W*$)`,
          `\\b(?:what|when|where|which) was (?:that|the last time) \\w+ \\w+|\\bwhat was .* again\\W*$`,
          `\\bhow was (?:it|that|this|the .+) (?:solved|fixed|resolved)\\b|\\bwhat (?:came (?:out )?of|was (?:decided|agreed|discussed|concluded))\\b`,
        ),
      ],
      unless: [THIS_CONVERSATION],
    },
    {
      name: "looks for something that was made or settled earlier",
      keywords: "we|i",
      needs: [
        `\\b(?:${WE} (?:\\w+ly )?${MADE}|we did|last thing ${WE} (?:did|worked))\\b`,
        `${OPENING}(?:(?:what|where|which) (?:is|are) (?:the|that|those)|how come|why is it that|was it)\\b|${LOOK_UP} (?:me |for )?(?:the|that|those|what|how|why)\\b|\\bwhat was it\\W*$`,
      ],
      unless: [THIS_CONVERSATION, NO_SUBJECT],
    },
    {
      name: "asks about another session",
      keywords: "session|sessions|conversation|conversations|chat|chats|discussion|discussions",
      needs: [
        `${OTHER_SESSION}|\\b(?:which|what) (?:session|conversation|chat) (?:did|was|had)|(?:find|up) (?:the|that|our) (?:session|conversation|chat|discussion) (?:about|on|from|with)`,
        `${WE_DID}|\\bour\\b|^${LOOK_UP}|${PAST_QUESTION}`,
      ],
      unless: [SOFTWARE_SESSION],
    },
    {
      name: "asks about own work at a distant time",
      keywords: `${TIME_KEYWORDS}|today`,
      needs: [
        WE_DID,
        `${DISTANT_TIME}|\\b(?:what|everything) (?:did )?${WE} (?:\\w+ ){1,2}today`,
        `${PAST_QUESTION}|${LOOK_UP}|\\b(?:${WH}(?: \\w+)?|right|correct|no)\\?$|\\bwhere is (?:it|that)\\b|\\b(?:what|where|which) (?:is|are) (?:the|that) [^,]*${WE_DID}`,
      ],
      unless: [TROUBLE_NOW],
    },
    {
      name: "refers to an exchange of another day",
      keywords: TIME_KEYWORDS,
      needs: [
        words(
          "you (?:showed|gave|told|suggested|recommended|explained|mentioned|helped)|i (?:asked|told|showed) you|we (?:discussed|talked)",
        ),
        DISTANT_TIME,
      ],
    },
    {
      name: "asks what happened at a distant time",
      keywords: TIME_KEYWORDS,
      needs: [
        words("what|which|recap|summari[sz]e|summary|my work|our work|same|any|anything"),
        `\\bwhat (?:happened|was (?:the|that|done|wrong|decided)|were the|were (?:my|our)|was (?:my|our)|got done|went wrong|caused)\\b|\\b(?:what|which)(?: \\w+){0,2} (?:fixed|solved|worked|broke)\\b|\\b(?:my|our) work (?:from|on|in|since)\\b|^is (?:this|that|it) the same\\b|^any(?:thing ${WE} ${PAST_VERB}| progress)\\b|\\b(?:recap|summari[sz]e|summary of) (?:(?:my|our|\\w+ \\w+s|yesterdays) work|my|yesterday|last week\\W*$)`,
        DISTANT_TIME,
      ],
      unless: [TROUBLE_NOW],
    },
    {
      name: "asks a question in the past tense about a distant time",
      keywords: TIME_KEYWORDS,
      needs: [
        `(?:^|- )(?:so |and |ok )?(?:${WH}(?: \\w+){0,2} (?:did|was|were)|what is (?:left|remaining|still open))\\b`,
        DISTANT_TIME,
      ],
      unless: [TROUBLE_NOW, NOT_OWN_WORK],
    },
    {
      name: "believes that the work was done before",
      keywords: "we already|i already|have already",
      needs: [`\\b(?:think|thought|believe|sure|swear|feel like) ${WE} (?:have )?already ${SETTLE}`],
      unless: [THIS_CONVERSATION],
    },
    {
      name: "takes up the work of another day",
      keywords: "continue|resume|pick|back to|carry on",
      needs: [`\\bwhere ${WE} (?:left|stopped|were)|\\b(?:work|from|what ${WE})\\b`, `${DISTANT_TIME}|${WE} left off`],
    },
    {
      name: "names a piece of work and a rough date",
      keywords: "early|mid|late|around|end of|start of|beginning of|back in|ago",
      needs: [
        `\\w+ \\w+.*(?:\\b(?:early|mid|late|around|(?:end|start|beginning) of|back in)[ -]${MONTH}(?: \\d+\\w*,?){0,2}|\\b(?:few|couple|couple of) (?:weeks|months) ago)(?:,? (?:i think|or so|maybe|ish))?\\W*$`,
      ],
      unless: [STATEMENT_OR_ORDER, { name: "only tells what happened", pattern: `^(?:${WE}|it|this) ` }],
    },
    {
      name: "wants something done the way it was before",
      keywords: "we did|i did|you did|used|fixed|solved|handled|last time",
      needs: [
        `\\b(?:same\\b.*|like|as|the way) (?:${ANY_OF_US} (?:did|used|fixed|solved|handled)\\b|last time)`,
        DISTANT_TIME,
      ],
    },
    {
      name: "names an earlier occasion",
      keywords: "that|the time|the day|the one|there was",
      needs: [
        "^(?:that|the (?:time|day|one)|there was) ",
        anyOf(
          `^(?:that|the) (?:one )?(?:time|day) (?:when |where )?(?:${ANY_OF_US}|the|when)\\b|^the one where ${WE} ${PAST_VERB}`,
          `^there was (?:an?|this|that) (?:\\w+ ){1,3}${WE} ${PAST_VERB}\\b`,
          `^that (?!is|was|means|works|looks|seems)(?:[\\w./-]+ ){1,4}(?:${WE} ${PAST_VERB}|where|with the|about|from|(?:issue|bug|thing|problem|incident) (?:in|with|on))\\b`,
        ),
      ],
      unless: [THIS_CONVERSATION, STATEMENT_OR_ORDER],
    },
    {
      name: "asks how a piece of work stands",
      keywords:
        "where are|where am|where were|where was|stand|left off|status|state of|how far|happened|coming along|going",
      needs: [
        anyOf(
          `\\bwhere (?:are we|am i|were we|was i|do (?:we|things) stand|${WE} left off)(?: at)? (?:with|on)\\b|\\bwhere does .+ stand\\b`,
          `\\bwhat is the (?:current |latest )?(?:status (?:of|on) |state of .*(?:work|migration|rewrite|refactor|upgrade|project|rollout))|^status (?:of|on) `,
          `\\bhow far (?:along )?(?:are we|am i) (?:with|on|in)\\b|\\bhow is (?:the|our|my) .+ (?:coming along|going)\\W*$|\\bwhat ?ever happened (?:to|with)|\\bwhat happened with (?:the|that|our)\\b`,
        ),
      ],
      unless: [THIS_CONVERSATION, RUNNING_NOW],
    },
    {
      name: "asks for a search of earlier work",
      keywords: "my|our|when i|when we|how i|how we|why i|why we|what i|what we",
      needs: [
        `\\b(?:my|our) (?:work ?log|work history|timeline|past work)\\b|\\b(?:when|how|why) ${WE} (?:\\w+ )?${PAST_VERB}\\b|\\bwhat ${WE} (?:decided|concluded|agreed|worked on|did (?:to|about|for|with))`,
        LOOK_UP,
      ],
      unless: [THIS_CONVERSATION],
    },
  ],
  vetoes: [DESCRIBES_A_FEATURE],
};
