"""Turns runs into verdicts and marks."""
