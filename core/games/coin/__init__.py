"""The suspect coin: stamp it fair or biased."""
