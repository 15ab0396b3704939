"""Measurements, on mock pins and a bus that only counts. docs/performance.md has the method."""
