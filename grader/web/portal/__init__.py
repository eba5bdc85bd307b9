"""The self-check page that a tutor hosts for students."""
