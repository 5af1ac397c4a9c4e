"""Searching a model that writes pieces of words, under rules that are about whole words."""
