// A player's history, which the server draws whole.

import { showLocalDays } from "../shared/dom.js";

showLocalDays();
