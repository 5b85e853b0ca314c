"""What each column is for."""

ROLES = ("case_id", "prompt", "output", "system", "reference", "context", "image", "trial", "label")
