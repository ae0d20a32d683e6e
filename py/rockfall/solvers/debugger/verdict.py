"""From a request to its result."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from rockfall.basics.words import plural
from rockfall.diagnosis.matching.case import PARTS
from rockfall.diagnosis.matching.patterns import puzzle_inputs
from rockfall.puzzle.jets import EXAMPLE, is_pattern
from rockfall.solution import Solution, solve
from rockfall.solvers.debugger.attempts import Attempt, calls_to_offer, first_attempt, without_idle_newline
from rockfall.solvers.debugger.explaining import endings
from rockfall.solvers.debugger.explaining.findings import finding, first_rocks, sentence
from rockfall.solvers.debugger.inquiry import Inquiry
from rockfall.solvers.debugger.messages import DEFAULT_TIMEOUT, CodeNeed, DebugProgress, DebugRequest, blank_result
from rockfall.solvers.debugger.running.probes import Sight
from rockfall.solvers.debugger.running.program import Program, likeliest_main, unpack
from rockfall.solvers.debugger.running.run import SECOND, Run, Setting

_PACE = 0.2  # seconds between two reports of progress
_OTHER_INPUTS = 4
_FALLBACKS = {
    "height": "Its tower could not be found among its variables, so only its heights were followed.",
    "numbers": "Neither its tower nor its height could be found among its variables, so this goes by what it printed.",
}


class Verdict:
    """Fills in `result`, and reports on the way."""

    def __init__(self, request: DebugRequest, scratch: Path, report: Callable[[DebugProgress], object]) -> None:
        self._request, self._scratch, self._report = request, scratch, report
        self._doing, self._due, self._began = "Running your solver", 0.0, time.process_time()
        self._is_first, self._deadline = True, 0.0
        self.result = blank_result(request.get("main") or "")

    def reach(self) -> None:
        """Do the work. A request that cannot be served raises InputError."""
        request, result = self._request, self.result
        truth = solve(request["input"])
        attempt, notes = first_attempt(self._setting(truth), truth, request.get("timeout", DEFAULT_TIMEOUT))
        run, self._is_first = attempt.run, False
        # The aim is three times the solver's own time and a second. Probes slow it, and starting up takes a part.
        self._deadline = self._began + 2.2 * run.seconds + 0.55 * SECOND
        result["substitutions"] = [*run.supply.notes, *notes]
        result["scripts"] = {each.name: each.text for each in run.program.sources.values() if each.is_notebook}
        result["output"], result["seconds"] = str(run.output), round(run.seconds, 3)
        if need := _need(attempt):
            result["outcome"], result["need"], result["headline"] = "needs", need, _need_words(need)
            return
        result["crash"] = endings.crash_of(run)
        if attempt.used_input:
            result["answers"] = attempt.answers
        self._state_outcome(attempt)
        if result["outcome"] == "right":
            self._try_other_inputs(attempt)
        elif attempt.used_input or attempt.scout.clock.builds:
            self._announce("Looking for where it goes wrong")
            self._explain(attempt)

    def _setting(self, truth: Solution) -> Setting:
        request = self._request
        main = self.result["main"] = request.get("main") or likeliest_main(request["files"])
        folder = Path(request.get("folder") or self._scratch / "solver")
        if "folder" not in request:
            unpack(request["files"], folder)
        # A paste reaches the solver as a saved file would be: one plain line, with its newline.
        text = request["input"]
        is_saved = text.endswith("\n") or "folder" in request
        text = text if is_saved and is_pattern(text.rstrip("\r\n")) else f"{truth.jets.pattern}\n"
        arguments, call = tuple(request.get("arguments", ())), request.get("call") or ""
        (files := self._scratch / "files").mkdir()
        return Setting(
            Program(folder, main),
            text,
            files,
            folder if "folder" not in request else Path.cwd(),
            arguments,
            call,
            beat=self._beat,
        )

    def _beat(self, run: Run) -> None:
        if (now := time.monotonic()) >= self._due:
            self._due = now + _PACE
            self._report({"doing": self._doing, "output": run.output.news() if self._is_first else "", "result": None})

    def _announce(self, doing: str) -> None:
        self._doing = doing
        self._report({"doing": doing, "output": "", "result": self.result})

    def _state_outcome(self, attempt: Attempt) -> None:
        run, result = attempt.run, self.result
        verdicts = _verdicts(attempt) if attempt.used_input else ""
        crash, is_complete = result["crash"], len(attempt.right) == 2
        ending = f"It was stopped after {run.limit:g} s, still running." if run.timed_out else ""
        if crash:
            place = f" on {run.program.where(run.stack[0])}" if run.stack else ""
            ending = f"It crashes{place}: {crash['error']}"
        if ending and not is_complete:
            result["outcome"], result["headline"] = "crash" if crash else "endless", ending
            result["details"] = list(filter(None, [verdicts, endings.crash_advice(run)]))
        elif not attempt.used_input:
            result["headline"] = "The solver never read your input."
            result["details"] = [
                "It can have it from a file, standard input, an argument, aocd or a pattern in its code."
            ]
        elif attempt.wrong or attempt.right:
            result["outcome"], result["headline"] = "wrong" if attempt.wrong else "right", verdicts
            result["details"] = [f"After that, {ending[0].lower()}{ending[1:]}"] if ending else []
        else:
            result["headline"] = verdicts or "It ends without printing an answer."

    def _explain(self, attempt: Attempt) -> None:
        result, run = self.result, attempt.run
        inquiry = Inquiry(attempt, self._deadline)
        found = inquiry.finding()
        if found and found["stage"] == "reading" and (stripped := without_idle_newline(attempt)):
            result["details"].append("It takes the final newline for a jet, but on this input that changes no answer.")
            inquiry = Inquiry(stripped, self._deadline)
            found = inquiry.finding()
        result["finding"] = found
        result["seen"], result["rocks"] = inquiry.seen, inquiry.rocks
        stage = found and found["stage"]
        if inquiry.rocks and stage not in ("reading", "simulation"):
            what = "land right" if inquiry.seen == "tower" else "give the right heights"
            result["details"].append(sentence(f"{first_rocks(inquiry.rocks)} were checked, and they {what}."))
        if result["outcome"] == "wrong" and inquiry.seen != "tower" and stage != "simulation":
            result["details"].append(_FALLBACKS[inquiry.seen])
        if run.timed_out and stage not in ("reading", "simulation"):
            result["details"] += _how_far(attempt, inquiry)
            if not found and (loop := endings.outermost_loop(run, run.stack)):
                headline = f"The loop on {run.program.where(loop)} had not ended."
                result["finding"] = finding(run.program, None, headline, blames=[(loop, "was still running")])

    def _try_other_inputs(self, attempt: Attempt) -> None:
        """Look for a bug that the user's input hides. It stops at the deadline."""
        run, result, passed = attempt.run, self.result, list[str]()
        if run.timed_out or not run.supply.asked:
            return
        self._announce("Trying other inputs")
        setting = replace(run.setting, sight=Sight(frozenset(attempt.scout.spellings)))
        for name, truth in islice(_other_inputs(attempt.truth), _OTHER_INPUTS):
            limit = max(self._deadline - time.process_time(), run.seconds)
            other = Attempt(replace(setting, text=f"{truth.jets.pattern}\n"), truth, limit)
            crash = endings.crash_of(other.run) if len(other.right) < len(attempt.right) and not run.error else None
            if other.run.supply.asked and (crash or any(part in other.wrong for part in attempt.right)):
                found = Inquiry(other, self._deadline, is_extra=True).finding()
                found = found or finding(run.program, None, "Debug it on that input to see where it goes wrong.")
                found["jets"], result["finding"] = found["jets"] or truth.jets.pattern, found
                how = f"{crash['error']}." if crash else _verdicts(other)
                result["details"].append(f"But it has a bug that your input hides. On {name}: {how}")
                return
            if set(attempt.right) <= set(other.right):
                passed.append(name)
            if time.process_time() + 1.2 * run.seconds + 0.2 * SECOND > self._deadline:
                break
        if passed:
            result["details"].append(f"It is also right on {plural(len(passed), 'other input')}.")


def _need(attempt: Attempt) -> CodeNeed | None:
    run = attempt.run
    took_jets = bool(attempt.scout.clock.builds)
    module = run.missing or (run.supply.guessed if not (attempt.used_input or took_jets) else "")
    if run.importer.missing and "Unknown" in str(run.error):
        module = module or run.importer.missing[-1]
    is_idle = not (run.missing or took_jets or attempt.printed or run.error or run.timed_out or run.setting.call)
    calls, works = calls_to_offer(attempt) if is_idle else ([], False)
    if calls and (works or not module):  # the missing module may be what calls the functions
        return {"kind": "call", "name": "", "calls": calls}
    return {"kind": "numpy" if module == "numpy" else "module", "name": module, "calls": []} if module else None


def _need_words(need: CodeNeed) -> str:
    if need["kind"] == "call":
        return "Nothing calls the solver's functions."
    if need["kind"] == "numpy":
        return "The solver needs NumPy."
    return f"The solver needs the module {need['name']}, which is not here."


def _verdicts(attempt: Attempt) -> str:
    ways = {}
    for part, printed in attempt.printed.items():
        if part in attempt.wrong:
            right = attempt.truth.height(PARTS[part])
            way = "not a whole number" if printed.value is None else "too high" if printed.value > right else "too low"
        elif part in attempt.right:
            way = "right"
        else:
            way = "rounded, so print it in full" if printed.rounding else "beyond judging, since no cycle was proved"
        ways[part] = way
    if ways.get(1) == ways.get(2) and ways.get(1) in ("right", "too high", "too low"):
        return f"Both parts are {ways[1]}."
    return " ".join(f"Part {part} is {way}." for part, way in ways.items())


def _how_far(attempt: Attempt, inquiry: Inquiry) -> Iterator[str]:
    run, builds = attempt.run, attempt.scout.clock.builds
    if not builds or builds[-1].pattern != attempt.truth.jets.pattern:
        return
    rocks = inquiry.course.rocks(builds[-1].pushes)
    if not attempt.scout.is_dropping:
        yield f"It dropped its last rock after {attempt.scout.last_push:.1f} s."
    elif rocks:
        pace = endings.pace(rocks, run.seconds - attempt.scout.last_start)
        yield f"It had dropped about {plural(rocks, 'rock')}. {pace}"
        if rocks > inquiry.course.followed:
            yield "The tower has long been repeating itself by then. Find where it does, and skip the whole cycles."


def _other_inputs(own: Solution) -> Iterator[tuple[str, Solution]]:
    """Generated inputs that hold the usual traps, and the example."""
    generated = (("a generated input of the puzzle's size", truth) for truth in puzzle_inputs(0))
    yield from islice(generated, 2)
    if own.jets.pattern != EXAMPLE:
        yield "the puzzle's example", solve(EXAMPLE)
    yield from generated
