# Whether each output is good enough to use.
name: pass-fail
criteria:
  - name: overall
    question: Could this output be used as it is?
    levels:
      - {name: fail, description: "Wrong, incomplete, off the point, or against an instruction."}
      - {name: pass, description: "Correct, and does all that was asked."}
    pass_at: pass
