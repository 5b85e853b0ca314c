# Three levels, for when pass and fail are too coarse.
name: quality
criteria:
  - name: overall
    question: How well does the output do what was asked?
    levels:
      - {name: poor, description: "Wrong, or misses the point. You would start again."}
      - {name: fair, description: "Right in the main, but you would edit it before using it."}
      - {name: good, description: "Right, complete and clear. You would use it as it is."}
    pass_at: fair
