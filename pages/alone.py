"""Playing alone."""

from turing.ui import visit
from turing.ui.teacher import alone

alone.draw(visit.teacher())
