"""The app in which a tutor settles reviews and changes verdicts."""
