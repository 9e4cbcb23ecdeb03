/** The result of AskUserQuestion, as it has been worded for chosen options and for typed answers. */
const ANSWERED = /^(?:User has answered your questions?|Your questions have been answered|The user answered): /;
const ANSWERS_FOOTER = /\. (?:You can now continue with |Read the answers carefully)/;
/** A single answer to all the questions. The first wording comes from Conductor's replacement for the tool. */
const RESPONSE = /^(?:User responses:\n|The user responded: )/;
const ANSWER_START = /"="|"=(?=\(no option selected\))/;
const NO_ANSWER = /^(?:\(no option selected\)|\[User dismissed .*\])$/;
const NOTES = /(?<=["\n)]) notes: | user notes: /;

/** The user's answers in a tool's result. They come as `"question"="answer", "question"="answer"`, with nothing escaped. */
export function readAnswers(text: string): string {
  if (RESPONSE.test(text)) return text.replace(RESPONSE, "").trim();
  if (!ANSWERED.test(text)) return "";
  const [list = ""] = text.split(ANSWERS_FOOTER, 1);
  const [, ...pieces] = list.split(ANSWER_START);
  return pieces
    .map((piece, index) => {
      const nextQuestion = index < pieces.length - 1 ? piece.lastIndexOf(', "') : -1;
      return readAnswer(nextQuestion === -1 ? piece : piece.slice(0, nextQuestion));
    })
    .filter(Boolean)
    .join("\n")
    .trim();
}

/** The choice and the user's notes on it, without the option's preview, which the agent wrote. */
function readAnswer(answer: string): string {
  const [quoted = "", notes] = answer.replace(/ selected preview:[\s\S]*?(?= (?:user )?notes: |$)/, "").split(NOTES);
  const choice = quoted.replace(/"$/, "");
  return [NO_ANSWER.test(choice) ? "" : choice, notes].filter(Boolean).join(": ");
}
