"""What the coach shows: hints, which never peek, and the solver, which does."""
