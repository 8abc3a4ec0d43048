"""The main screen and its six panels."""
