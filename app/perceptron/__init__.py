"""The perceptron itself: its file, its forward pass, and what becomes a retina. No HTTP."""
