"""The screens as state: events in, effects out, and a view of each. No pixels, clock or files."""
