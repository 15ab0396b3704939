"""One example of every screen, for the `gallery` command and for the tests of the layouts."""
