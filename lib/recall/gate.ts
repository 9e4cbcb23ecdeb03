const CUES = [
  /\b(?:when|how|where|why|what) did (?:i|we)\b/i,
  /\b(?:last time|remember when|have (?:i|we) .* before)\b/i,
  /(?:언제|어떻게|뭐).*(?:했|였|었)(?:지|더라)|지난번|저번에|기억나/,
];

export function asksAboutThePast(prompt: string): boolean {
  return prompt.length < 600 && CUES.some((cue) => cue.test(prompt));
}
