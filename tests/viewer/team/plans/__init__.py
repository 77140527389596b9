"""The plans of a small team for the viewer's tests."""
