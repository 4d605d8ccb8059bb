"""Systems for items: `buckets` and `farming` for tools, and `merging` and `expiry` for dropped items."""
