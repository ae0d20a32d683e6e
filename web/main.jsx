import "./styles/base.css";
import "./styles/controls.css";
import "./shell/page.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { followAddress } from "./app/address.js";
import { keepInputs } from "./app/kept.js";
import { startSolving } from "./app/solver.js";
import { palette } from "./app/theme.js";
import { startPlayer } from "./chamber/player.js";
import { Stage } from "./chamber/stage.jsx";
import { Answers } from "./shell/answers.jsx";
import { Header } from "./shell/header.jsx";
import { Input, listenForInput } from "./shell/input.jsx";
import { listenForKeys } from "./shell/keys.js";
import { Loading } from "./shell/loading.jsx";
import { Working } from "./shell/sum.jsx";
import { Tabs } from "./shell/tabs.jsx";
import { LinkNotice } from "./ui/back.jsx";

const Page = () => (
  <div class="page">
    <Header />
    <main>
      <div class="desk">
        <Loading />
        <LinkNotice />
        <Input />
        <Answers />
      </div>
      <Stage />
      <div class="desk">
        <Working />
        <Tabs />
      </div>
    </main>
    <footer class="small muted">
      For <a href="https://adventofcode.com/2022/day/17">day 17 of Advent of Code 2022</a>. Not affiliated with Advent
      of Code. <a href="notices.txt">Licences</a>
    </footer>
  </div>
);

// Reading the palette is what applies the theme.
effect(() => void palette.value);
keepInputs();
startSolving(followAddress);
startPlayer();
listenForInput();
listenForKeys();
const app = /** @type {HTMLElement} */ (document.getElementById("app"));

render(<Page />, app);
