"""What keeps grading blind: the seeded order of items and sides (`order`), and the masking of names (`masking`)."""
