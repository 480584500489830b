"""The learner's work folder, and what the kit adds to Jupyter's server and kernel."""
