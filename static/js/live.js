/** Keeps a page up to date, in step with the entries that it sends. */

import { listen } from "./listening.js";
import { idle, refresh, root } from "./outbox.js";

listen(root, refresh, idle);
