"""What is particular to each LMS: its files' names, its export, and what it imports."""

from hanoi_classroom.intake.lms import blackboard, brightspace, canvas, moodle

# Canvas comes last, since its names are the least distinctive.
SYSTEMS = {each.LMS.name: each.LMS for each in (moodle, blackboard, brightspace, canvas)}
