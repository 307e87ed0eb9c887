"""From sound to the candidates for an answer: segments, two recognisers, and their hypotheses."""
