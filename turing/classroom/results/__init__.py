"""What finished rounds add up to."""
