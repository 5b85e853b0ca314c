# For answers that must rest on given passages, as in retrieval-augmented generation.
name: grounded
criteria:
  - name: supported
    question: Do the passages support every factual claim in the output?
    levels:
      - {name: unsupported, description: "A claim that matters contradicts the passages, or is not in them."}
      - {name: mostly, description: "The main claims are supported; a minor detail is not."}
      - {name: supported, description: "Every claim is in the passages, or follows from them."}
    pass_at: mostly
    required: true
  - name: answers
    question: Does the output answer the question, as far as the passages allow?
    levels:
      - {name: misses, description: "Answers something else, or declines although the passages hold the answer."}
      - {name: partly, description: "Leaves out a part that the passages cover."}
      - {name: fully, description: "Answers all of it, or rightly says that the passages do not."}
    pass_at: fully
