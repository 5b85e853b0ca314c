"""A rater's work: being dealt items (`dealing`), answering them (`answers`) and meeting them again (`rescoring`).

`sharing` divides the queue within a team, and `sitting` joins it all into what the grading screen calls.
"""
