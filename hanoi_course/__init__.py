"""The course: its exercises, the check of a learner's solver, the work folder and the site."""
