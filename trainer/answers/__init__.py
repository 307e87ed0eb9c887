"""From words, typed or heard, to an answer or a question about it. No devices and no printing."""
