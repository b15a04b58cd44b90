# The problem statement, and what `export` says. Between two `$` stands a formula.

StatementText =
    .Title = Snake
    .Story = A snake lives on a board of $N × N$ cells with a wall all round. Some cells hold an apple. At first the snake covers only the top left cell, in row $1$ and column $1$, and heads to the right. Each second goes like this:
    .Moves = The head goes one cell forward.
    .Dies = If it meets the wall or the snake, the game ends. The tail counts too, as it is still in place.
    .Eats = If there is an apple, the snake eats it and grows: the tail stays where it is. Otherwise the tail leaves its cell.
    .Turns = If a turn is listed for this second, the snake turns by $90$ degrees.
    .Question = When the turns run out, the snake keeps its heading. In which second does the game end?
    .InputHeading = Input
    .Board = The first line has $N$ ($2 ≤ N ≤ { $size }$), and the second the number of apples $K$ ($0 ≤ K ≤ { $apples }$). Each of the next $K$ lines has the row and the column of an apple, both from $1$ to $N$. No two apples share a cell, and none lies in the top left cell.
    .TurnList = The next line has the number of turns $L$ ($1 ≤ L ≤ { $turns }$). Each of the last $L$ lines has an integer $X$ ($1 ≤ X ≤ { $last_turn }$) and a letter. At the end of second $X$ the snake turns to its left if the letter is L, and to its right if it is D. Each $X$ is larger than the one before it.
    .OutputHeading = Output
    .Answer = Print the number of the second in which the game ends. The first move is made in second $1$.
    .SubtaskHeading = Subtasks
    .Subtask = { $points } points: { $limits }.
    .NoFurtherLimits = no further limits
    .SampleInput = Sample input { $value }
    .SampleOutput = Sample output { $value }

ExportError =
    .Exists = already exists, and is left as it is; remove it, or name another
    .FpsIsOneFile = fps is one XML file; name it NAME.xml, or NAME.zip to have it zipped
    .FractionalPoints = { $format } takes only whole points, and subtask `{ $name }` has { $points }

ExportWarning =
    .KattisName = the Kattis tools need a name of only a-z and 0-9, unlike `{ $value }`
    .RunLimitsLost = { $format } cannot hold a time or memory limit; set them on the judge
    .SubtasksLost = { $format } cannot hold subtasks, so their points and limits are lost; kattis, dmoj, hydro and cms can
    .CaseLimitsLost = { $format } cannot hold the limits `{ $limits }`; to read this package back, give them with `--limits`
    .SolversLost = { $format } cannot hold { $solvers } of the solvers, which are left out
    .MemoryForJava = DOMjudge keeps 128 MiB of the limit for the JVM, and cannot build or run Java under { $value }; give 512M or more
    .HydroCases = Hydro lets an ordinary setter upload { $max } cases, and this package has { $cases }; make fewer with `gen --count`, or have an administrator raise `limit.problem_files_max`
    .HydroTime = by default Hydro refuses a problem whose time limits add up to over { $max }, and these give { $sum }; use fewer cases or less time
    .NotRunOnHydro = Hydro does not run the { n-cases } outside all subtasks
    .PointsOnHydro = Hydro shares what is left of 100 points among the subtasks that have none
    .NoScoringInBapcTools = BAPCtools refuses a package with points, although this format has them; `--format kattis` gives one that problemtools checks
    .AdaptedSolver = { $name } is changed in the package, since Kattis needs { $change }

SolverChange =
    .MainClass = its class to be `Main`, in no package
    .Shebang = a first line that names Python 3
