"""From sound to the candidates for an answer."""
