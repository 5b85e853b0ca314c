# For code that a person will review and maintain.
name: code
criteria:
  - name: correct
    question: Would the code do what was asked?
    levels:
      - {name: broken, description: "Does not run, or is wrong on ordinary input."}
      - {name: fragile, description: "Right on ordinary input, but wrong or unsafe in a likely edge case."}
      - {name: correct, description: "Right on ordinary input and in the likely edge cases."}
    pass_at: correct
    required: true
  - name: readable
    question: Would you accept this style in a review?
    levels:
      - {name: rewrite, description: "Hard to follow, or far more complicated than the task."}
      - {name: revise, description: "Understandable, with a few things to tidy."}
      - {name: accept, description: "Clear and idiomatic, with nothing to spare."}
    pass_at: revise
