import { Argument, type Command } from "commander";
import { addExamples, print } from "../terminal.ts";

/** Each asks `ccrecall --complete` at every Tab, so a saved script never goes out of date. */
const SCRIPTS = {
  bash: `_ccrecall() {
  local word
  COMPREPLY=()
  while IFS= read -r word; do
    printf -v word %q "$word"
    COMPREPLY+=("$word")
  done < <(ccrecall --complete "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _ccrecall ccrecall`,
  zsh: `_ccrecall() {
  local -a found=(\${(f)"$(ccrecall --complete "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  compadd -a found || _files
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i }
compdef _ccrecall ccrecall`,
};

export default function define(command: Command): void {
  addExamples(command, ["completion bash >> ~/.bashrc", "completion zsh >> ~/.zshrc"])
    .addArgument(new Argument("<shell>", "the shell that you use").choices(Object.keys(SCRIPTS)))
    .action((shell: keyof typeof SCRIPTS) => print(SCRIPTS[shell]));
}
