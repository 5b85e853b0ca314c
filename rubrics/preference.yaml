# Which of two outputs is better, all things considered.
name: preference
criteria:
  - name: overall
    question: Which output serves the person who asked better? Being right counts most; length alone counts for nothing.
