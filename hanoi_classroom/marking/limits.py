"""The backstops of marking. Each is a fact about the machine, so none of them decides a mark."""

MAX_MEMORY = 2**30  # bytes
MAX_OUTPUT = 10 * 2**20  # bytes printed by one cell
MAX_PROCESSES = 64
MAX_REPORTED = 50 * 2**20  # bytes of all the messages from one worker
START_SECONDS = 120  # not the student's time, so it is generous

# Each of these ends a sentence that starts "It".
REASONS = {
    "time": "ran past the time limit",
    "memory": "used more memory than it may",
    "output": f"printed more than {MAX_OUTPUT >> 20} MB",
    "processes": "started too many processes",
    "died": "killed the Python interpreter",
    "left-out": "was left out, because the notebook as a whole took too long",
}


class Stopped(Exception):
    """The worker could not go on."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason  # a key of REASONS
