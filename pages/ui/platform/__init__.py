"""All that touches the machinery of Streamlit or of the server."""
