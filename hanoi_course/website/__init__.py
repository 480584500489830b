"""`hanoi-kit site`: the course as static pages, whose players step with no kernel."""
