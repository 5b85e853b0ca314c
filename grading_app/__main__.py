from grading_app.cli import main

main()
