"""The hanoi-kit command."""

import argparse
import errno
import io
import json
import os
import sys
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from hanoi_classroom.commands import add_commands
from hanoi_course.jupyter.lab import DEFAULT_FOLDER, open_lab
from hanoi_kit import __version__
from hanoi_kit.formulas import move_count
from hanoi_kit.limits import MAX_DISKS, check_disks
from hanoi_kit.solvers import solve_alternating, solve_recursive, solve_tree

METHODS = {"recursive": solve_recursive, "alternating": solve_alternating, "tree": solve_tree}
EXERCISE_FIELDS = ("id", "lesson", "title", "kind", "points", "minutes")


def disks(text: str) -> int:
    """Read N, and refuse a bad one in the solvers' own words."""
    value: object = text
    with suppress(ValueError):
        value = int(text)
    try:
        return check_disks(value)
    except (TypeError, ValueError) as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def solve(args: argparse.Namespace) -> None:
    for index, method in enumerate(METHODS if args.method == "all" else [args.method]):
        if args.method == "all":
            print(f"\n{method}" if index else method)
        sys.stdout.writelines(f"{move}\n" for move in METHODS[method](args.n))
        print(f"Total moves: {move_count(args.n)}")


def list_exercises(args: argparse.Namespace) -> None:
    from hanoi_kit.exercises.catalog import all_exercises  # `solve` need not wait for these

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


def site(args: argparse.Namespace) -> None:
    from hanoi_course.website.building import build_site  # slow to load

    build_site(args.folder, args.repo, args.ref)
    print(f"Wrote the site. Open {args.folder / 'index.html'}")


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hanoi-kit", description="Learn and teach recursion through the Tower of Hanoi."
    )
    parser.add_argument("--version", action="version", version=f"hanoi-kit {__version__}")
    parser.set_defaults(run=lambda args: parser.print_help())
    commands = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")

    commands.add_parser(
        "lab",
        help="open your own copy of the course in JupyterLab",
        usage="hanoi-kit lab [DIR] [JUPYTER FLAGS]",
        description=f"Copy the course to DIR (default: {DEFAULT_FOLDER}), or bring the copy there "
        "up to date with your work kept, and open it. "
        "Flags such as --no-browser or --port=9000 go to JupyterLab.",
        allow_abbrev=False,
    )

    command = commands.add_parser("solve", help="print the moves for N disks")
    command.add_argument("n", metavar="N", type=disks, help=f"disks, from 0 to {MAX_DISKS}")
    command.add_argument("--method", choices=[*METHODS, "all"], default="recursive")
    command.set_defaults(run=solve)

    command = commands.add_parser("exercises", help="list the exercises")
    command.add_argument("--json", action="store_true", help="as JSON, for other programs")
    command.set_defaults(run=list_exercises)

    command = commands.add_parser("site", help="write the course as a static web site")
    command.add_argument("folder", type=Path, metavar="DIR")
    repo = "your copy of the kit, for each page's Binder and Colab links"
    command.add_argument("--repo", metavar="URL", help=repo)
    command.add_argument(
        "--ref", help="the commit or tag that Colab installs (default: this kit's)"
    )
    command.set_defaults(run=site)

    add_commands(commands)
    return parser


def run(arguments: list[str] | None) -> int | None:
    parser = make_parser()
    args, rest = parser.parse_known_args(arguments)
    if args.command == "lab":
        open_lab(rest)
        return 0
    if rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    status: int | None = args.run(args)
    sys.stdout.flush()  # a closed pipe must show here, where it is handled, and not at exit
    return status


def reader_left(error: Exception) -> bool:
    """Whether the output was piped to a program, such as `head`, that has read enough."""
    if sys.platform == "win32" and isinstance(error, OSError):
        return error.errno in (errno.EPIPE, errno.EINVAL) and error.filename is None
    return isinstance(error, BrokenPipeError)


def main(arguments: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every console has every letter
    try:
        return run(arguments) or 0
    except KeyboardInterrupt:
        return 130
    except (ValueError, OSError) as error:
        if reader_left(error):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        print(f"hanoi-kit: {error}", file=sys.stderr)
        return 2
