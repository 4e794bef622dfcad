import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

// The oldest browsers are listed in package.json. They have all of ES2022 but these two.
const TOO_NEW = ["StaticBlock", "Literal[regex.pattern=/\\(\\?<[=!]/]"];

export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2022, globals: { ...globals.browser, browserCan: "readonly" } },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-syntax": ["error", ...TOO_NEW.map((selector) => ({ selector, message: "iOS 15 cannot read this." }))],
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: "Users' text stays text: use h()." }))],
    },
  },
  // These tell a browser that it is too old, so any browser must be able to read them.
  { files: ["**/browser.js", "**/check.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  { files: ["**/polyfills.js"], rules: { "compat/compat": "off" } },
];
