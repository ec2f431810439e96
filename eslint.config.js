import js from "@eslint/js";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  // tsc knows the browser's names, and checks them.
  { files: ["server/web/**/*.js"], rules: { "no-undef": "off" } },
  {
    files: ["tests/web/*.js"],
    languageOptions: { globals: { process: "readonly", URL: "readonly" } },
  },
];
