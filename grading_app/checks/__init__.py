"""Graders that are programs. Each says whether one output passes, and why not."""

from grading_app.checks.definition import Check, Method, define
from grading_app.checks.finding import Finding
from grading_app.checks.running import Checker, checker

__all__ = ["Check", "Checker", "Finding", "Method", "checker", "define"]
