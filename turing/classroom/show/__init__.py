"""The show on the projector: the replay, the vote of the class, the awards and the podium."""
