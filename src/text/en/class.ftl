# Grading a class: submissions, the roster, grades and feedback.

RosterError =
    .NoHeader = has no header row with a column of names or student numbers, such as `name`, `id`, `이름` or `학번`
    .SeveralSheets = has a list of students on the sheets { $value }; save the one to fill as a file of its own
    .NoStudents = there is no student below the header
    .TooManyStudents = the roster has more than { $max } students
    .BadId = the id { $value }
    .RepeatedId = the id { $id } is also on line { $line }
    .NoLmsId = the row has no id of the LMS; download the sheet again
    .BadMaximum = the maximum cannot be read: { $value }
    .NoMaximum = Moodle's worksheet needs a grade and its maximum; the assignment must be graded by points
    .NoPointsPossible = Canvas's gradebook has no `Points Possible` for this assignment, so the scores cannot be scaled
    .NoSuchColumn = no column is named { $name }; there are { $columns }
    .SeveralColumns = the scores could go into { $value }; name one with `--grade-column`
    .NoAssignment = no column is that of an assignment; name one with `--grade-column`
    .ColumnInUse = the column { $value } cannot take the scores

MatchDoubt =
    .NotOnRoster = { $entry } matches nobody on the roster
    .SeveralStudents = { $entry } fits the students on lines { $lines } of the roster, and is given to none; put the right student number in its name
    .OtherNumber = { $entry } has the name on line { $line } of the roster but another id, and is given to nobody
    .SeveralSubmissions = { $entry } and another's submission both have the name on line { $line } of the roster, and it is given to nobody
    .MayBeTheirs = this may be the student's work, and is not counted: { $value }
    .SameName = another submission has the same name

GradeRemark =
    .Absent = nothing was handed in
    .Others = also handed in: { $value }
    .Other = { $file } ({ $verdict }{ OPTIONAL($score, before: ", score ") })

VerdictName =
    .Of = { $code ->
        [AC] accepted
        [WA] wrong answer
        [TLE] time limit exceeded
        [MLE] memory limit exceeded
        [OLE] output limit exceeded
        [RE] run-time error
        [CE] compile error
       *[SKIP] not graded
    }

GradebookWarning =
    .Replaced = in the gradebook, { $score } replaces { $earlier }
    .Kept = the gradebook keeps { $earlier }, since the student is excused or has no graded work
    .NewColumn = no column is plainly that of the scores, so the gradebook gets one named `{ $value }`; `--grade-column` names another

FeedbackText =
    .Score = { $score } of { $out_of } points
    .Passed = { $passed } of { n-cases } passed
    .SmallCase = a small case that your program fails

ClassText =
    .Tally = { n-students } on { n-cases }: { $counts }.
    .About = { $student }: { $note }
    .NotGraded = { $student } has no score: { $note }
    .Late = late
    .Grades = Grades: { $value }
    .Gradebook = Gradebook: { $value }
    .Feedback = Feedback: { $value }
