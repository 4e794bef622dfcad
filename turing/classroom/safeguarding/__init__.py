"""What reaches the teacher about a child, and what the teacher did."""
