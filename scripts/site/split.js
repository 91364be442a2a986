// Splits a program's wasm at its `wasm_split` functions, which Trunk cannot do, and makes each part small.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const FEATURES = ["--enable-bulk-memory", "--enable-nontrapping-float-to-int", "--enable-simd"];
/** Later passes find more. The lowest memory is the far end of Rust's stack, which holds nothing. */
const SMALL = ["--low-memory-unused", "-Oz", "--flatten", "--rereloop", "-Oz", "-Oz"];
/** What these turn off makes the file smaller, but its gzipped form larger. */
const FOR_GZIP = ["--skip-pass=merge-similar-functions", "--skip-pass=local-cse"];
/** The browser pays for each function that it compiles. Inlining larger ones than this would not gzip as well. */
const FEWER_FUNCTIONS = "--one-caller-inline-max-function-size=40";
/** Names sort like functions together, where gzip finds them. */
const FINISH = ["--reorder-functions-by-name", "--strip-debug", "--strip-producers", "--strip-target-features"];
/** A request costs more than a second copy of a chunk smaller than this, in bytes. */
const LARGE_CHUNK = 8000;
/** How wasm-split's loader names a part and its chunks. */
const LOAD = /export const (__wasm_split_load_(\w+)) =[^]*?, \[(.*)\]\)\);/g;
const EMPTY_MODULE = Buffer.from([0, 97, 115, 109, 1, 0, 0, 0]);

/** @type {(program: string, ...args: string[]) => string} */
export const run = (program, ...args) => execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

/** @type {(contents: Uint8Array) => Buffer} A custom section named "chunks", which can be appended to any module. */
function section(contents) {
  const body = Buffer.concat([Buffer.from("\x06chunks"), contents]);
  const size = [0, 7, 14].map((shift) => ((body.length >> shift) & 127) | (shift < 14 ? 128 : 0));
  return Buffer.concat([Buffer.from([0, ...size]), body]);
}

/**
 * Puts `BINARY.js` and `BINARY_bg.wasm` into `folder`. A part has styles if `style/` has a file of its name.
 *
 * @param {string} binary
 * @param {string} folder
 * @param {string} prefix Of the parts' names, which tells one program's from another's.
 * @returns {{ name: string, wasm: Uint8Array, styles?: string }[]} The parts, and the chunks that they share.
 */
export function split(binary, folder, prefix) {
  const profile = /** @type {string} */ (process.env.TRUNK_PROFILE);
  const { target_directory } = JSON.parse(run("cargo", "metadata", "--format-version=1", "--no-deps"));
  mkdirSync(folder);
  run("wasm-split-cli", join(target_directory, "wasm32-unknown-unknown", profile, `${binary}.wasm`), folder, "--out-name", binary);
  run("wasm-bindgen", "--target=web", "--keep-lld-exports", "--no-typescript", "--out-dir", folder, join(folder, `${binary}.wasm`));
  const files = readdirSync(folder).filter((file) => /^(split|chunk)_.*\.wasm$/.test(file));
  for (const file of profile === "release" ? [`${binary}_bg.wasm`, ...files] : []) {
    run("wasm-opt", ...FEATURES, ...SMALL, ...FOR_GZIP, FEWER_FUNCTIONS, ...FINISH, join(folder, file), "-o", join(folder, file));
  }

  /** @type {(file: string) => Buffer} */
  const read = (file) => (files.includes(`${file}.wasm`) ? readFileSync(join(folder, `${file}.wasm`)) : EMPTY_MODULE);
  /** @type {(chunk: string) => boolean} */
  const isLarge = (chunk) => read(chunk).length >= LARGE_CHUNK;
  const loader = join(folder, "__wasm_split.js");
  const generated = readFileSync(loader, "utf8");
  const script = ['import { loaderOf } from "web/parts.js";', generated.slice(0, generated.indexOf("function makeLoad"))];
  const parts = [...generated.matchAll(LOAD)].map(([, load, part, list]) => {
    const [name, chunks] = [prefix + part, list.match(/chunk_\d+/g) ?? []];
    const styles = existsSync(`style/${name}.css`) ? `style/${name}.css` : undefined;
    const large = JSON.stringify(chunks.filter(isLarge).map((chunk) => prefix + chunk));
    script.push(`export const ${load} = wrapAsyncCb(loaderOf("${name}", ${large}, ${Boolean(styles)}, getSharedImports));`);
    const small = chunks.filter((chunk) => !isLarge(chunk));
    const carried = [Buffer.from(JSON.stringify(small)), ...small.map(read)];
    return { name, wasm: Buffer.concat([read(`split_${part}`), ...carried.map(section)]), styles };
  });
  writeFileSync(loader, script.join("\n"));
  const largeChunks = files.flatMap((file) => /^chunk_\d+/.exec(file) ?? []).filter(isLarge);
  return [...parts, ...largeChunks.map((chunk) => ({ name: prefix + chunk, wasm: read(chunk) }))];
}
