"""The single neuron of the lesson: its rules, its geometry and its worked examples."""
