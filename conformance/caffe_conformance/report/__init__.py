"""What each command shows, in every format."""
