// Starts the real binary and a real browser. scripts/check-web.sh sets LIFE_TORUS_BINARY.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const binary = process.env.LIFE_TORUS_BINARY ?? "life-torus";

export function launchBrowser(options = {}) {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("chromium is not on PATH; set CHROMIUM");
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  return chromium.launch({ executablePath, args, ...options });
}

/** Runs life-torus serve in a folder of its own. */
export async function serve(...args) {
  const folder = mkdtempSync(join(tmpdir(), "life-torus-"));
  const child = spawn(binary, ["serve", "--no-open", ...args], { cwd: folder });
  let stderr = "";
  child.stderr.on("data", (data) => (stderr += data));
  const closed = once(child, "close");
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), closed]);
  if (typeof url !== "string") throw new Error(`serve ended at once: ${stderr}`);
  return {
    url,
    folder,
    async interrupt() {
      child.kill("SIGINT");
      const [status] = await closed;
      return { status, stderr };
    },
    async dispose() {
      child.kill("SIGKILL");
      await closed;
      rmSync(folder, { recursive: true });
    },
  };
}
