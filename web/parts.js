// Loads the parts of a program that are fetched on first use. `scripts/site/split.js` writes the calls.

const folder = document.documentElement.dataset.release;

/** @type {Map<string, Promise<any>>} */
const started = new Map();
/** @type {Map<string, string[]>} By part. */
const largeChunksOf = new Map();

/** @type {<T>(name: string, start: () => Promise<T>) => Promise<T>} A failure may be tried again. */
function once(name, start) {
  const loading =
    started.get(name) ??
    start().catch((error) => {
      started.delete(name);
      throw error;
    });
  started.set(name, loading);
  return loading;
}

/** @type {(name: string) => Promise<WebAssembly.Module>} Not streamed, so that the server need not know wasm's media type. */
const compile = (name) => once(`${name}.wasm`, async () => WebAssembly.compile(await (await fetch(`${folder}/${name}.wasm`)).arrayBuffer()));

/** @type {(name: string) => Promise<unknown>} */
const addStyles = (name) =>
  new Promise((onload, onerror) => {
    const link = { rel: "stylesheet", href: `${folder}/${name}.css`, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), link));
  });

/**
 * Parts share chunks of code. A large one is a file, and each part carries its own copy of the small ones.
 *
 * @type {(name: string, largeChunks: string[], hasStyles: boolean, imports: () => WebAssembly.Imports) => () => Promise<unknown>}
 */
export function loaderOf(name, largeChunks, hasStyles, imports) {
  largeChunksOf.set(name, largeChunks);
  const load = async () => {
    const large = largeChunks.map((chunk) => once(chunk, async () => WebAssembly.instantiate(await compile(chunk), imports())));
    const [part] = await Promise.all([compile(name), hasStyles && addStyles(name), ...large]);
    const [names, ...small] = WebAssembly.Module.customSections(part, "chunks");
    /** @type {string[]} */
    const smallChunks = JSON.parse(new TextDecoder().decode(names));
    await Promise.all(smallChunks.map((chunk, place) => once(chunk, () => WebAssembly.instantiate(small[place], imports()))));
    await WebAssembly.instantiate(part, imports());
  };
  return () => once(name, load);
}

/** @param {string} name Of a part that the program is about to ask for, so that the two download side by side. */
export function fetchAhead(name) {
  const chunks = largeChunksOf.get(name);
  // The program tries again, and reports a failure.
  if (chunks) Promise.allSettled([name, ...chunks].map(compile));
}
