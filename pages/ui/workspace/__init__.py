"""The record of a visitor's work, and its saved format. Nothing here imports Streamlit."""
