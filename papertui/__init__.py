"""papertui tells a researcher what to read next, shows why, and lets them steer."""
