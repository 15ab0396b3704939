"""The sounds by name, the thread that plays them, and their tones on a handheld."""
