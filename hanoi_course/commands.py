"""The course's commands. Each loads its machinery only when it is run."""

import argparse
import json
from itertools import groupby
from typing import Any

from hanoi_course.jupyter.lab import DEFAULT_FOLDER, open_lab

EXERCISE_FIELDS = ("id", "lesson", "title", "kind", "points", "minutes")


def add_commands(commands: Any) -> None:
    command = commands.add_parser(
        "lab",
        help="open your own copy of the course in JupyterLab",
        usage="hanoi-kit lab [DIR] [JUPYTER FLAGS]",
        description=f"Copy the course to DIR (default: {DEFAULT_FOLDER}), or bring the copy there "
        "up to date with your work kept, and open it. "
        "Flags such as --no-browser or --port=9000 go to JupyterLab.",
        allow_abbrev=False,
    )
    command.set_defaults(run=lambda args: open_lab(args.unparsed), takes_unparsed=True)

    command = commands.add_parser("exercises", help="list the exercises")
    command.add_argument("--json", action="store_true", help="as JSON, for other programs")
    command.set_defaults(run=list_exercises)


def list_exercises(args: argparse.Namespace) -> None:
    from hanoi_course.exercises.catalog import all_exercises

    exercises = all_exercises().values()
    if args.json:
        rows = [{field: getattr(each, field) for field in EXERCISE_FIELDS} for each in exercises]
        print(json.dumps(rows, indent=2))
        return
    width = max(len(each.id) for each in exercises)
    for lesson, group in groupby(exercises, lambda each: each.lesson):
        print(f"{lesson:{width + 2}}  kind     points  minutes  title")
        for each in group:
            numbers = f"{each.points:6g}  {each.minutes:7g}"
            print(f"  {each.id:{width}}  {each.kind:7}  {numbers}  {each.title}")
        print()
    print(f"{len(exercises)} exercises. Give ids, lessons or topics to `hanoi-kit assign`.")
