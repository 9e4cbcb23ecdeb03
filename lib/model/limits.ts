export const CALL_TIMEOUT_MS = 180_000;
export const CHECK_TIMEOUT_MS = 15_000;
