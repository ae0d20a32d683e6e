// The page's parts, and how they are laid out: at rest, or folded away around an open panel.
import { wideWanted } from "../app/panel.js";
import { Stage } from "../chamber/stage.jsx";
import { Answers } from "./answers.jsx";
import { LinkNotice } from "./back.jsx";
import { Header } from "./header.jsx";
import { Input } from "./input.jsx";
import { Loading } from "./loading.jsx";
import { panelOnShow } from "./panels.js";
import { Working } from "./sum.jsx";
import { Tabs } from "./tabs.jsx";
import { askingForInput, InputRequest, WaysIn } from "./ways.jsx";
import "./page.css";
import "./folded.css";
import "./room.css";

export function Page() {
  const panel = panelOnShow.value;
  const asking = askingForInput.value;
  const classes = ["page", panel && "folded", wideWanted.value && "wide", asking && "asking"];
  return (
    <div class={classes.filter(Boolean).join(" ")} data-panel={panel}>
      <Header />
      <main>
        <div class="desk given">
          <Loading />
          <LinkNotice />
          {asking && <InputRequest />}
          <Input />
          <Answers />
          <WaysIn />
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
}
