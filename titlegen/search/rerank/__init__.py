"""A second opinion on the titles that a search found."""
