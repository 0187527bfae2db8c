"""What the tuned translator reads and writes. Its training and its use share these modules."""
