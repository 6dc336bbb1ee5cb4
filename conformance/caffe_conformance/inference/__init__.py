"""Loading a model and running it, from a user's files to blobs."""
