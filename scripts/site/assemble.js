// Trunk's last step: turns its output into the site. Everything that changes with a release goes into one folder named
// by its hash, so that a page can only ever meet its own workers.

import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { KINDS } from "../../web/catalogue.js";
import { run, split } from "./split.js";

/** @typedef {[name: string, contents: Uint8Array]} File */

const stage = /** @type {string} */ (process.env.TRUNK_STAGING_DIR);
const workers = readdirSync(stage).flatMap((name) => /^\w+_worker(?=\.js$)/.exec(name) ?? []);

/** @type {(entry: string, options?: import("esbuild").BuildOptions) => Uint8Array} */
function bundle(entry, options) {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    charset: "utf8",
    target: ["chrome111", "firefox113", "safari16.4"],
    // The glue's default address for its wasm, which is never used.
    define: { "import.meta.url": "undefined" },
    // The glue names the parts' loader once for each part.
    logOverride: { "duplicate-object-key": "silent" },
    ...options,
    write: false,
  });
  return /** @type {import("esbuild").OutputFile[]} */ (outputFiles)[0].contents;
}

/**
 * wasm-bindgen ends each import's name with a hash, in both files, and hashes do not compress. This numbers them instead,
 * at the same length, so that the wasm needs no parsing.
 *
 * @type {(folder: string, binary: string, script: string, entry: string) => File[]}
 */
function program(folder, binary, script, entry) {
  const glue = Buffer.from(bundle(entry, { alias: { "wasm-glue": join(folder, `${binary}.js`), web: "./web" } })).toString("latin1");
  const wasm = readFileSync(join(folder, `${binary}_bg.wasm`), "latin1");
  const hashed = /(__wbg_\w+?_)([0-9a-f]{16})/g;
  const hashes = [...glue.matchAll(hashed)].map((match) => match[2]);
  /** @type {(whole: string, name: string, hash: string) => string} */
  const number = (whole, name, hash) => (hashes.includes(hash) ? name + String(hashes.indexOf(hash)).padStart(16, "0") : whole);
  /** @param {string} contents */
  const numbered = (contents) => Buffer.from(contents.replace(hashed, number), "latin1");
  return [
    [script, numbered(glue)],
    [`${binary}.wasm`, numbered(wasm)],
  ];
}

/** @type {(binary: string, script: string, prefix: string) => File[]} */
function splitProgram(binary, script, prefix) {
  const folder = join(stage, `${binary}-parts`);
  /** @type {File[]} */
  const files = [];
  for (const { name, wasm, styles } of split(binary, folder, prefix)) {
    files.push([`${name}.wasm`, wasm]);
    if (styles) files.push([`${name}.css`, bundle(styles)]);
  }
  return [...program(folder, binary, script, `web/${script}`), ...files];
}

/** @type {File[]} */
const pageFiles = [
  ["style.css", bundle("style/main.css")],
  ...splitProgram("page", "boot.js", ""),
  ...KINDS.map((kind) => /** @type {File} */ ([`${kind}.json`, readFileSync(`catalogue/${kind}.json`)])),
  ...workers.flatMap((worker) => program(stage, worker, `${worker}.js`, "web/worker.js")),
];
/** @type {File[]} */
const files = [...pageFiles, ["embed.css", bundle("style/embed-page.css")], ...splitProgram("embed", "boot-embed.js", "embed-")];
const examples = run("cargo", "run", "--quiet", "--locked", "--package=prerender").trim();
const template = readFileSync(join(stage, "index.html"), "utf8").replace(/^\s*\n/gm, "");
const hash = files.reduce((sum, [, contents]) => sum.update(contents), createHash("sha256").update(template + examples));
const release = `release-${hash.digest("hex").slice(0, 12)}`;

// Link previews need the image's whole address, which only the host knows.
const page = template.replaceAll("RELEASE", release).replace("SITE_URL", process.env.SITE_URL?.replace(/\/$/, "") || ".");
const embedded = page
  .replace("<html ", '<html class="embedded" ')
  .replace("<title>", '<meta name="robots" content="noindex"><title>')
  .replace("/style.css", "/embed.css")
  .replace("/boot.js", "/boot-embed.js")
  .replace(/<header>.*<\/header>|EXAMPLES/g, "");
/** @type {(contents: Uint8Array) => string} */
const integrity = (contents) => `sha256-${createHash("sha256").update(contents).digest("base64")}`;
const offline = Object.fromEntries(pageFiles.map(([name, contents]) => [`${release}/${name}`, integrity(contents)]));
const serviceWorker = bundle("web/service-worker.js", {
  define: { RELEASE: JSON.stringify(release), FILES: JSON.stringify(offline) },
});

for (const name of readdirSync(stage)) rmSync(join(stage, name), { recursive: true });
cpSync("public", stage, { recursive: true });
mkdirSync(join(stage, release));
for (const [name, contents] of files) writeFileSync(join(stage, release, name), contents);
writeFileSync(join(stage, "index.html"), page.replace("EXAMPLES", () => examples));
writeFileSync(join(stage, "embed.html"), embedded);
writeFileSync(join(stage, "embed.js"), bundle("web/embed.js"));
writeFileSync(join(stage, "sw.js"), serviceWorker);
