format: jb-book
root: book/welcome
parts:
  - caption: Chapters
    chapters:
      - file: notebooks/crash
      - file: notebooks/hot-roll
      - file: notebooks/hanabi
      - file: notebooks/fairdrum
      - file: notebooks/passport
  - caption: Go further
    chapters:
      - file: notebooks/rigged
      - file: notebooks/compare
      - file: notebooks/systems
      - file: notebooks/workshop
  - caption: For readers
    chapters:
      - file: book/questions
      - file: book/help
      - file: book/glossary
      - file: book/checked
  - caption: For teachers
    chapters:
      - file: book/teaching
        sections:
          - file: book/lessons/crash
          - file: book/lessons/crash-again
          - file: book/lessons/hot-roll
          - file: book/lessons/hanabi
          - file: book/lessons/fairdrum
          - file: book/lessons/passport
          - file: book/lessons/rigged
          - file: book/lessons/rigged-again
          - file: book/lessons/workshop
          - file: book/lessons/compare
          - file: book/lessons/systems
      - file: book/homework
  - caption: Manual
    chapters:
      - file: book/manual
      - file: book/command
      - file: book/game-file
      - file: book/api
      - file: book/developing
      - file: book/publishing
      - file: book/benchmarks
