"""An exercise as data, and the three steps of checking an answer: run, judge and explain."""
