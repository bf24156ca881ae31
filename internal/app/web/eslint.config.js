import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Names and comments from files must stay text.",
}));

export default [
  js.configs.recommended,
  {
    rules: {
      curly: ["error", "multi-line"],
      eqeqeq: "error",
      "no-eval": "error",
      "no-restricted-properties": ["error", ...markup],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["page/**"], languageOptions: { globals: globals.browser } },
  // Tests run in Node, and hand functions to the page.
  { files: ["test/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
