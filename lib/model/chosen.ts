import { messageOf } from "../system/errors.ts";
import type { Backend, ModelFailure, ModelRequest, ModelResult } from "./backend.ts";
import { findUsualProvider } from "./environment.ts";
import { fail } from "./failure.ts";

interface Choice {
  /** Whether text stays on this machine. */
  isLocal: boolean;
  ask(request: ModelRequest): Promise<ModelResult>;
  /** Tries what can be tried without quota. */
  probe(): Promise<ModelFailure | undefined>;
  advise(failure: ModelFailure): string;
}

/** What all back ends that the user chose over `claude` have in common. */
export function chosenBackend({ isLocal, ask, probe, advise }: Choice): Backend {
  const failWith = (error: unknown): ModelFailure => fail("error", messageOf(error));
  let usualProvider: string | undefined;
  return {
    ask: (request) => ask(request).catch(failWith),
    accepts({ provider }) {
      if (isLocal || provider === null) return true;
      try {
        usualProvider ??= findUsualProvider();
        return provider === usualProvider;
      } catch {
        // Settings that cannot be read might name any provider.
        return false;
      }
    },
    async check() {
      const failure = await probe().catch(failWith);
      return failure && { problem: failure.message, fix: advise(failure) };
    },
  };
}
