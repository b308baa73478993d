"""The parts of the Simulate page."""
