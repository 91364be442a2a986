// Prints the licence of every crate that is compiled into the site. Crates with the same text share one copy of it.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";

const TARGET = "wasm32-unknown-unknown";

/** @type {(command: string) => string} */
const cargo = (command) =>
  execFileSync("cargo", `${command} --locked`.split(" "), { encoding: "utf8", maxBuffer: 2 ** 28 });

const linked = cargo(`tree --package gpu-breakeven --package *_worker --target ${TARGET} --edges normal,no-proc-macro --prefix none`).split("\n");
const isLinked = new Set(linked.map((line) => line.split(" ").slice(0, 2).join(" ")));
/** @type {{ name: string, version: string, license: string, authors: string[], source: unknown, manifest_path: string }[]} */
const crates = JSON.parse(cargo(`metadata --format-version 1 --filter-platform ${TARGET}`)).packages;

/** @type {Map<string, string[]>} */
const users = new Map();
for (const { name, version, license, authors, source, manifest_path } of crates) {
  if (!source || !isLinked.has(`${name} v${version}`)) continue;
  const folder = dirname(manifest_path);
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((file) => file.isFile() && /^(licen[cs]e|copying|copyright|notice|unlicense)/i.test(file.name))
    .map((file) => readFileSync(join(folder, file.name), "utf8").trim());
  if (texts.length === 0) texts.push(`Under ${license}, whose terms stand elsewhere in this file. ${authors.join(", ")}`);
  for (const text of texts) users.set(text, [...(users.get(text) ?? []), `${name} ${version} (${license})`]);
}

console.log("GPU Break-even includes Rust's standard library (MIT OR Apache-2.0) and the crates below.");
for (const [text, names] of users) console.log(`\n${"=".repeat(80)}\n${names.join("\n")}\n\n${text}`);
