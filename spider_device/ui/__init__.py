"""The screens as state. A press changes a Session, and a view describes it. No pixels or files."""
