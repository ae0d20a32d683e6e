"""Time the built page in Chromium, and print a Markdown table of medians."""

from argparse import ArgumentParser

from playwright.sync_api import sync_playwright

from benchmarks.page import interaction, panels, sandbox, sharing, visits

PARTS = {
    "visits": visits.measure_visits,
    "solving": visits.measure_solving,
    "replies": interaction.measure_replies,
    "frames": interaction.measure_frames,
    "panels": panels.measure_panels,
    "sharing": sharing.measure_sharing,
    "sandbox": sandbox.measure_sandbox,
    "memory": interaction.measure_memory,
}


def main() -> None:
    parser = ArgumentParser(prog="python3 build.py bench page", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
    parser.add_argument("--runs", type=int, default=5, help="samples for each median (5)")
    parser.add_argument("--mbit", type=float, default=20, help="the line's speed for the visits (20; 0 is loopback)")
    parser.add_argument("--minutes", type=float, default=1, help="length of the long play (1; 10 for a full run)")
    options = parser.parse_args()
    print("| In Chromium | Rockfall | Baseline | Ratio |\n|---|---|---|---|")
    with sync_playwright() as playwright:
        for part in options.only:
            for row in PARTS[part](playwright.chromium, options):
                print("|", " | ".join((*row, "", "")[:4]), "|", flush=True)
