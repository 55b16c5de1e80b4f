// Run from the root of the checkout. The scripts that tsconfig.json excludes are older than these checks.
import { readFileSync } from "node:fs";

import js from "@eslint/js";

const { exclude } = JSON.parse(readFileSync(new URL("tsconfig.json", import.meta.url), "utf8"));

export default [
  { ignores: exclude.map((path) => path.replace("../../", "")) },
  js.configs.recommended,
  { rules: { "no-undef": "off" } }, // tsc knows the browser's names.
];
