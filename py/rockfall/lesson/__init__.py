"""The lesson: how a program finds the cycle, worked out for any pattern."""
