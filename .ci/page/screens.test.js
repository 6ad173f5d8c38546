// The five screens as a player uses them, in Chromium and Firefox.

import { discardChecks } from "./screen-discard.js";
import { gamesChecks } from "./screen-games.js";
import { playChecks } from "./screen-play.js";
import { practiceChecks } from "./screen-practice.js";
import { inEachBrowser } from "./user.js";

inEachBrowser((check) => {
  for (const checks of [discardChecks, gamesChecks, practiceChecks, playChecks]) checks(check);
});
