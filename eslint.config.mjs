import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", ".tools/", "dist/"] },
  js.configs.recommended,
  {
    files: ["**/*.js"],
    // Safari 15 cannot read all of the syntax that came after 2021.
    languageOptions: { ecmaVersion: 2021, globals: globals.browser },
    rules: { "no-unused-vars": ["error", { ignoreRestSiblings: true }] },
  },
  { files: ["**/service-worker.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["tests/support/accessibility.js"], languageOptions: { globals: { axe: "readonly" } } },
];
