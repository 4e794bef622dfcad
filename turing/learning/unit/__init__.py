"""The lessons, the quiz and the glossary, read from the files under lessons/."""
