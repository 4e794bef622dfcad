"""What a student's browser is sent, and what it sends back."""
