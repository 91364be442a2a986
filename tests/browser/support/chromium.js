import { execSync } from "node:child_process";

/** Options for the machine's own Chromium: the one in CHROMIUM, or else on PATH. */
export function launchOptions(args = []) {
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();
  return { executablePath, args: ["--disable-quic", ...args] };
}
