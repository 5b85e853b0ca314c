# For support-replies.csv. Copy it to start a rubric of your own; levels go worst first.
name: support-reply
criteria:
  - name: helpful
    question: Does the reply move the customer's problem towards a solution?
    levels:
      - {name: unhelpful, description: "Misses the problem, or leaves the customer where they were."}
      - {name: partly, description: "Points the right way, but the customer would have to ask how."}
      - {name: helpful, description: "Solves it, or gives a clear next step that will."}
    pass_at: helpful
    required: true
  - name: tone
    question: Would the customer feel well treated?
    levels:
      - {name: rude, description: "Blames or dismisses the customer."}
      - {name: flat, description: "Civil, but cold or scripted."}
      - {name: warm, description: "Courteous and natural, with an apology where one is due."}
    pass_at: flat
