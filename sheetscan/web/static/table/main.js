// The table page as `sheetscan serve` runs it. The browser app starts it with another scorer.
import { start } from "./app.js";
import { serverScorer } from "./server_scorer.js";

start(serverScorer, new URL("../", import.meta.url));
