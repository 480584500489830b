RIGHT = {"first-check": ["tower_size = 5", "tower_size = '5'"]}
WRONG = {
    "first-check": [("tower_size = 3", "before you added"), ("tower_size = [5]", "one number")]
}
