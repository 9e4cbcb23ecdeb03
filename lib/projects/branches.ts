const LONG_LIVED =
  /^(?:main|master|trunk|dev|devel|develop|development|next|staging|prod|production|default|HEAD|release\b.*)$/;

/** Whether the branch is for one piece of work, unlike the trunk and other long-lived branches. */
export function isTopicBranch(branch: string): boolean {
  return branch !== "" && !LONG_LIVED.test(branch);
}
