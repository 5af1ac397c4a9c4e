"""What `titlegen serve` runs: a page, and the JSON API under it. `docs/serve.md` has the routes."""
