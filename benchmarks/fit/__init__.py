"""How many good fits reach the top ten."""
