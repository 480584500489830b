"""The instructor's commands. Each loads its machinery only when it is run."""

import argparse
import math
import signal
from pathlib import Path
from typing import Any

SECONDS = 10.0  # for each top-level statement of a submission


def add_commands(commands: Any) -> None:
    command = commands.add_parser("site", help="write the course as a static web site")
    option = command.add_argument
    option("folder", type=Path, metavar="DIR")
    option("--repo", metavar="URL", help="your copy of the kit, for the Binder and Colab links")
    option("--ref", help="the commit or tag that Colab installs (default: this kit's)")
    add = "add a notebook from `assign` as a page; repeat it for more"
    option("--assignment", action="append", default=[], type=Path, metavar="hw.ipynb", help=add)
    command.set_defaults(run=site)

    command = commands.add_parser("assign", help="write an assignment, as a notebook or a script")
    option = command.add_argument
    what = "an id (legal-move), a lesson (02), a practice topic (strings) or your file (mine.py)"
    option("chosen", nargs="+", metavar="EXERCISES", help=what)
    option("-o", "--output", required=True, type=Path, metavar="hw.ipynb", help="or hw.py")
    option("--title", help="the heading (default: the file's name)")
    option("--points", action="append", default=[], metavar="ID=N", help="what ID is worth")
    text = "a text cell of your own, at the top or before exercise ID"
    option("--text", action="append", default=[], metavar="[ID=]TEXT", help=text)
    option("--no-hints", action="store_true", help="turn hints off, and leave them out")
    option("--partial-credit", action="store_true", help="a function earns a share for each case")
    option("--key", type=Path, metavar="FILE", help="also write an answer key")
    option("--nbgrader", type=Path, metavar="COURSE_DIR", help="also write nbgrader's source")
    option("--gradescope", type=Path, metavar="FILE.zip", help="also write Gradescope's autograder")
    option("--repo", metavar="URL", help="print links that open it from this repository")
    option("--branch", help="for the links (default: the repository's own)")
    option("--ref", metavar="COMMIT_OR_TAG", help="what Colab installs (default: this very kit)")
    option("--hub", metavar="URL", help="your JupyterHub, for the nbgitpuller link")
    option("--force", action="store_true", help="overwrite files that exist")
    command.set_defaults(run=assign)

    command = commands.add_parser("grade", help="mark a folder or zip of submissions")
    option = command.add_argument
    option(
        "assignment", type=Path, metavar="hw.ipynb", help="your copy of the assignment, or hw.py"
    )
    option("submissions", type=Path, metavar="SUBMISSIONS", help="a folder, a zip or one file")
    option("-o", "--output", required=True, type=Path, metavar="DIR")
    own = "your own exercises, as given to `assign`; repeat it for more files"
    option("--exercises", action="append", default=[], type=Path, metavar="FILE.py", help=own)
    option("--roster", type=Path, metavar="FILE", help="a CSV file of everybody in the class")
    column = "the gradebook's column for upload.csv (default: the assignment's title)"
    option("--column", metavar="TITLE", help=column)
    option("--fresh", action="store_true", help="drop DIR's earlier marks, but not the typed ones")
    limit = f"for each statement; a check gets twice this (default: DIR's last, or {SECONDS:g})"
    option("--time-limit", type=seconds, metavar="SECONDS", help=limit)
    either = command.add_mutually_exclusive_group().add_argument
    insist = "insist on this one (default: the fastest that works)"
    either("--sandbox", choices=["bubblewrap", "webassembly"], help=insist)
    unsafe = "run students' code with your own rights, files and network"
    either("--no-sandbox", action="store_const", const="none", dest="sandbox", help=unsafe)
    command.set_defaults(run=grade)

    command = commands.add_parser("sample-class", help="make up a class, to try `grade` on")
    command.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    command.set_defaults(run=sample_class)


def seconds(text: str) -> float:
    if not (math.isfinite(number := float(text)) and 0 < number <= 3600):
        raise argparse.ArgumentTypeError(f"give more than 0 and at most 3600 seconds, not {text}")
    return number


def site(args: argparse.Namespace) -> None:
    from hanoi_classroom.assign.for_site import by_page_name
    from hanoi_course.website.building import build_site

    assignments = by_page_name(args.assignment)
    build_site(args.folder, args.repo, args.ref, assignments)
    print(f"Wrote the site. Open {args.folder / 'index.html'}")
    for name in assignments:
        print(f"Give students the site's address, followed by {name}.html")


def assign(args: argparse.Namespace) -> None:
    from hanoi_classroom.assign import assigning
    from hanoi_classroom.assign.key_modules import with_its_modules
    from hanoi_classroom.intake.exercise_files import own_exercises
    from hanoi_course.hosting_links import Repository, links
    from hanoi_course.install_cell import install_cell, this_kit
    from recursion_tutor.exercises.authoring import ADDED
    from recursion_tutor.wording import counted

    if args.output.suffix == ".py" and (args.nbgrader or args.repo):
        needs = "nbgrader takes" if args.nbgrader else "The links of --repo open"
        raise ValueError(
            f"{needs} only notebooks. Write {args.output.with_suffix('.ipynb')}, or leave that "
            "option out. `grade` marks scripts for either form."
        )
    lines, install = [], None
    if args.repo:
        repository, ref = Repository(args.repo, args.branch), args.ref or this_kit()
        install = install_cell(repository, ref)
        lines.append(
            f"Where the kit is missing it installs {ref}, which your repository must have."
        )
        lines += links(repository, args.output, args.hub)
    elif args.hub or args.branch or args.ref:
        raise ValueError("--hub, --branch and --ref also need --repo URL.")
    files = [Path(word) for word in args.chosen if word.lower().endswith(".py")]
    with own_exercises(files) as own:
        ADDED.update({id: with_its_modules(each) for id, each in own.items()})
        points = assigning.choose(args.chosen, args.points, own)
        notebook = assigning.build(
            args.title or args.output.stem,
            points,
            args.text,
            own=own,
            hints=not args.no_hints,
            partial=args.partial_credit,
            install=install,
        )
        written = assigning.save(
            notebook, args.output, args.key, args.nbgrader, args.force, own, args.gradescope
        )
    print(f"{counted(len(points), 'exercise')}, {counted(sum(points.values()), 'point')}.")
    if files:
        lines.insert(0, f"Keep {' and '.join(map(str, files))} private, and mark with --exercises.")
    print(*(f"Wrote {path}" for path in written), *lines, sep="\n")


def grade(args: argparse.Namespace) -> None:
    from hanoi_classroom.grading import grade_class

    # Being told to stop tidies up just as Ctrl-C does.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        grade_class(
            args.assignment,
            args.submissions,
            args.output,
            args.roster,
            args.time_limit,
            args.exercises,
            column=args.column,
            fresh=args.fresh,
            sandbox=args.sandbox,
        )
    finally:
        signal.signal(signal.SIGTERM, before)


def sample_class(args: argparse.Namespace) -> None:
    from hanoi_classroom.sample import make_class

    make_class(args.folder)
    print(f"Made an assignment, its submissions and a roster. In {args.folder}, run:\n")
    print("    hanoi-kit grade hw1.ipynb submissions.zip -o marks --roster roster.csv")
