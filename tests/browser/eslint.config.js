import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
  {
    files: ["src/**"],
    rules: {
      "no-restricted-properties": [
        "error",
        { property: "innerHTML", message: "Users' text must stay text." },
      ],
    },
  },
];
