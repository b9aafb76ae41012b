"""Time the tables on which lrlib does worst: python -m benchmarks.fit_worst"""

from .fit import main
from .fit_cases import WORST

if __name__ == "__main__":
    main(list(WORST))
