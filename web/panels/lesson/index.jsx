// The lesson: how a program finds the cycle.
import { Hints } from "./hints.jsx";

export const LessonPanel = () => <Hints />;
