"""The web server: who may come in, the grading screen's routes, and starting it all."""
