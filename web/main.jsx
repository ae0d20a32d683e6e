import "./styles/base.css";
import "./styles/controls.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { followAddress } from "./app/address.js";
import { followOtherTabs } from "./app/inputs.js";
import { startSolving } from "./app/search.js";
import { palette } from "./app/theme.js";
import { startPlayer } from "./chamber/player.js";
import { listenForInput } from "./shell/intake.js";
import { listenForKeys } from "./shell/keys.js";
import { Page } from "./shell/page.jsx";

// Reading the palette is what applies the theme.
effect(() => void palette.value);
followOtherTabs();
startSolving(followAddress);
startPlayer();
listenForInput();
listenForKeys();
render(<Page />, /** @type {HTMLElement} */ (document.getElementById("app")));
