// What the program offers: patterns, rules, formats, colours and limits.

import { ask } from "./link.js";

export const catalog = await ask("catalog", {});
