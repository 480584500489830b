"""The entry point of the hanoi-kit command. `solve` is here, and other packages add the rest."""

import argparse
import errno
import io
import os
import sys
from contextlib import suppress

import hanoi_classroom.commands
import hanoi_course.commands
from hanoi_kit import __version__
from hanoi_kit.formulas import move_count
from hanoi_kit.limits import MAX_DISKS, check_disks
from hanoi_kit.solvers import solve_alternating, solve_recursive, solve_tree

METHODS = {"recursive": solve_recursive, "alternating": solve_alternating, "tree": solve_tree}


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


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hanoi-kit", description="Learn and teach recursion through the Tower of Hanoi."
    )
    parser.add_argument("--version", action="version", version=f"hanoi-kit {__version__}")
    parser.set_defaults(run=lambda args: parser.print_help(), takes_unparsed=False)
    commands = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")

    command = commands.add_parser("solve", help="print the moves for N disks")
    command.add_argument("n", metavar="N", type=disks, help=f"disks, from 0 to {MAX_DISKS}")
    command.add_argument("--method", choices=[*METHODS, "all"], default="recursive")
    command.set_defaults(run=solve)

    hanoi_course.commands.add_commands(commands)
    hanoi_classroom.commands.add_commands(commands)
    return parser


def run(arguments: list[str] | None) -> int | None:
    parser = make_parser()
    args, unparsed = parser.parse_known_args(arguments)
    if unparsed and not args.takes_unparsed:
        parser.error(f"unrecognized arguments: {' '.join(unparsed)}")
    args.unparsed = unparsed
    status: int | None = args.run(args)
    sys.stdout.flush()  # a closed pipe must show here, where it is handled, and not at exit
    return status


def is_closed_pipe(error: Exception) -> bool:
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
        if is_closed_pipe(error):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        print(f"hanoi-kit: {error}", file=sys.stderr)
        return 2
