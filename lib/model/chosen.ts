import { messageOf } from "../system/errors.ts";
import {
  type Backend,
  isOtherAgent,
  type ModelFailure,
  type ModelRequest,
  type ModelResult,
  type SessionOrigin,
} from "./backend.ts";
import { matchUsualProvider } from "./environment.ts";
import { fail } from "./failure.ts";

interface Choice {
  /** Whether text stays on this machine. */
  isLocal: boolean;
  ask(request: ModelRequest): Promise<ModelResult>;
  /** Checks as much as is possible without using quota. */
  probe(): Promise<ModelFailure | undefined>;
  advise(failure: ModelFailure): string;
}

/** The behaviour that all back ends other than `claude` share. */
export function chosenBackend({ isLocal, ask, probe, advise }: Choice): Backend {
  const failWith = (error: unknown): ModelFailure => fail("error", messageOf(error));
  let isUsual: ((session: SessionOrigin) => boolean) | undefined;
  return {
    ask: (request) => ask(request).catch(failWith),
    accepts(session) {
      if (isLocal || isOtherAgent(session.agent)) return true;
      try {
        isUsual ??= matchUsualProvider();
        return isUsual(session);
      } catch {
        // Unreadable settings might name any provider, so the session is not sent.
        return false;
      }
    },
    async check() {
      const failure = await probe().catch(failWith);
      return failure && { problem: failure.message, fix: advise(failure) };
    },
  };
}
