import { once } from "node:events";
import { createServer, type Server } from "node:net";
import { execa } from "execa";

export interface Network {
  /** Listens on the network's loopback. */
  listener: Server;
  /** Put before a command, this runs it inside the network. */
  enter: string[];
  close(): void;
}

const UNSHARE = [
  "--map-root-user",
  "--net",
  "sh",
  "-c",
  'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"',
  "sh",
];

// A socket stays in the namespace it was made in, so the process that holds the namespace hands one out.
const HOLDER = `
  const listener = require("node:net").createServer();
  listener.listen(0, "127.0.0.1", () => process.send("listening", listener, () => listener.close()));
  process.on("disconnect", () => process.exit());`;

/** A network that has only loopback, where the system allows one; else the machine's own loopback. */
export async function openNetwork(): Promise<Network> {
  const nsenter = await execa("unshare", [...UNSHARE, "sh", "-c", "command -v nsenter"], { reject: false });
  if (nsenter.failed) {
    console.warn("No network namespace here: Claude Code is kept to the mock API by its environment alone.");
    const listener = createServer().listen(0, "127.0.0.1");
    await once(listener, "listening");
    return { listener, enter: [], close: () => {} };
  }
  const holder = execa("unshare", [...UNSHARE, process.execPath, "-e", HOLDER], {
    ipc: true,
    serialization: "json",
    reject: false,
  });
  const [, listener] = await once(holder, "message");
  return {
    listener,
    enter: [nsenter.stdout, `--target=${holder.pid}`, "--user", "--net", "--preserve-credentials", "--"],
    close: () => holder.kill(),
  };
}
