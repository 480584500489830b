RIGHT = {"first-check": ["tower_size = 5", "tower_size = '5'"]}
WRONG = {"first-check": [("tower_size = 3", "before-adding"), ("tower_size = [5]", None)]}
