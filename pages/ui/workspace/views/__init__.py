"""Each page's settings."""
