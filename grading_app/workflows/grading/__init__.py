"""A rater's work: being dealt items (`dealing`), answering them (`answers`) and meeting them again (`rescoring`).

`sitting` joins these into what the grading screen calls.
"""
