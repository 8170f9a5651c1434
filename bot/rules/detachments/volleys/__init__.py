"""Shooting in games of detachments: `aiming` works a volley out, `firing` rolls it, and `odds` forecasts it."""
