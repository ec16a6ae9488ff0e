"""The lab and the plot for several groups' rates."""
