"""The Flask base shared by the review app, the portal and the arena. It requires the `web` extra."""
