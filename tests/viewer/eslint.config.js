// Paths are from the top of the checkout, where `run` starts ESLint.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "max-lines": ["error", 300],
      // A profile's names must never be parsed as markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["tests/viewer/*.js"], languageOptions: { globals: globals.node } },
];
