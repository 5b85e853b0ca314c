"""The Streamlit pages. Users' text goes through `ui.text`, never to anything that reads Markdown."""
