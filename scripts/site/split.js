// Splits the page's wasm where `src/lazy.rs` says, which Trunk cannot do, and makes each part small.

import { execFileSync } from "node:child_process";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const FEATURES = ["--enable-bulk-memory", "--enable-nontrapping-float-to-int", "--enable-simd"];
/** A second pass finds more. Inlining and merging make the file smaller, but its gzipped form larger. */
const SMALL = ["-Oz", "-Oz", "--one-caller-inline-max-function-size=0", "--skip-pass=merge-similar-functions"];
/** Names sort like functions together, where gzip finds them. */
const FINISH = ["--reorder-functions-by-name", "--strip-debug", "--strip-producers"];

/** @type {(program: string, ...args: string[]) => string} */
const run = (program, ...args) => execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

/**
 * Puts `page.js`, `page_bg.wasm` and `views.wasm` into `stage`, in place of what Trunk made of the page.
 *
 * @type {(stage: string, profile: string) => void}
 */
export function splitPage(stage, profile) {
  const { target_directory } = JSON.parse(run("cargo", "metadata", "--format-version=1", "--no-deps"));
  run("wasm-split-cli", join(target_directory, "wasm32-unknown-unknown", profile, "page.wasm"), stage, "--out-name", "page");
  run("wasm-bindgen", "--target=web", "--keep-lld-exports", "--no-typescript", "--out-dir", stage, join(stage, "page.wasm"));
  renameSync(join(stage, "split_views.wasm"), join(stage, "views.wasm"));
  for (const name of profile === "release" ? ["page_bg.wasm", "views.wasm"] : []) {
    run("wasm-opt", ...FEATURES, ...SMALL, ...FINISH, join(stage, name), "-o", join(stage, name));
  }

  // The part comes with its styles, and loads from a server that does not know wasm's media type too.
  const loader = join(stage, "__wasm_split.js");
  const script = readFileSync(loader, "utf8")
    .replace('fetch(new URL("./split_views.wasm", import.meta.url))', "fetchViews()")
    .replace("instantiateStreaming(src,", "instantiate(await (await src).arrayBuffer(),");
  writeFileSync(loader, `import { fetchViews } from "web/views.js";\n${script}`);
}
