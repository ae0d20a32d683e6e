// Inlined at the top of index.html, so that Python starts loading before the page's own script has arrived.

import dev from "rockfall:dev";
import { launch, obstacle } from "./launch.js";

if (!obstacle()) window.launched = launch();

// The development server answers this once it has a new build.
if (dev) fetch("rebuilt").then(() => location.reload());

addEventListener("load", () => {
  const app = document.getElementById("app");
  if (app?.hasChildNodes() !== false) return;
  app.role = "alert";
  app.textContent =
    obstacle() || "Rockfall could not start. Reload to try again, in a current Chrome, Firefox or Safari.";
});
