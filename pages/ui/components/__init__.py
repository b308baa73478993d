"""The inputs, tables and charts that pages share."""
