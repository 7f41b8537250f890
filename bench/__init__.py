"""Benchmarks. Run each as a module from the repository root: python3 -m bench.solutions."""
