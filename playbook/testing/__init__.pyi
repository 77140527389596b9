from .moment import Moment as Moment
from .placing import At as At
from .run import Run as Run
from .run import ScenarioFailure as ScenarioFailure
from .scenario import Scenario as Scenario
