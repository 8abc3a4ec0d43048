"""Questions that the app asks, over the current screen."""
