const TOKEN = /\b(?:gh[pousr]_|sk-|xox[abp]-|AKIA)[\w-]{16,}/g;

export function findSecrets(text: string): { start: number; end: number }[] {
  return [...text.matchAll(TOKEN)].map((match) => ({ start: match.index, end: match.index + match[0].length }));
}
