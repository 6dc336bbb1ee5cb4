"""From a user's files to blobs."""
