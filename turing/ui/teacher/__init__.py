"""The parts of the teacher's pages that belong to no feature."""
