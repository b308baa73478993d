"""Models, the options of a fit, and the fit itself."""
