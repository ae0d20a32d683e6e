"""Matching what a solver printed with the truth and with the known mistakes."""
