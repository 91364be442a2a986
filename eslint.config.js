import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target", "test-results"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["web/**", "public/**"], languageOptions: { globals: globals.browser } },
  // Tests and benchmarks run in Node, and hand functions to the page.
  { ignores: ["web/**", "public/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
