"""What every search is made of: prefixes, finished titles and scores."""
