"""What every screen stands on: the session, the keyboard, background work and the colours."""
