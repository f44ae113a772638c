"""The parts of `mark`: marking one student, and writing their feedback."""
