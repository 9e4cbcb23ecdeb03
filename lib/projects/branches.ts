const LONG_LIVED =
  /^(?:main|master|trunk|dev|devel|develop|development|next|staging|prod|production|default|HEAD|release\b.*)$/;

/** A branch for one piece of work, as the trunk and other long-lived branches are not. */
export function isTopicBranch(branch: string): boolean {
  return branch !== "" && !LONG_LIVED.test(branch);
}
