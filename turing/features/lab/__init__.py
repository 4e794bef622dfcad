"""The persona lab: students edit bots, replay their games and enter the class contest."""
