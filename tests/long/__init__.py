"""Checks that are too long for CI, or need more tools. docs/architecture.md lists them."""
