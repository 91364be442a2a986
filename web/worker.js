// Starts a worker's wasm, which is named like the script.

import init from "wasm-glue";

// A rejected promise would not reach the page. An error does.
init({ module_or_path: location.pathname.replace(/\.js$/, ".wasm") }).catch(reportError);
addEventListener("unhandledrejection", (event) => reportError(event.reason));
