# Grading a class: the roster, whose work a hand-in is, held marks, decisions and feedback.

RosterError =
    .NoHeader = has no header row with a column of names or student numbers, such as `name`, `id`, `이름` or `학번`
    .SeveralSheets = has a list of students on the sheets { $value }; name the one to fill with `--sheet`
    .NoSuchSheet = has no sheet named { $name }; there are { $sheets }
    .NoSheets = is a CSV file, which has no sheets; leave out `--sheet`
    .Uncomputed = the file has no result for the formula in { $value }; open the workbook in a spreadsheet, check that cell, and save it
    .NoStudents = there is no student below the header
    .TooManyStudents = the roster has more than { $max } students
    .BadId = the id { $value }
    .RepeatedId = the id { $id } is also on line { $line }
    .TwoStudentsInRow = the row has two different values under { $value }; give each student a row of their own
    .NoLmsId = the row has no id of the LMS; download the sheet again
    .BadMaximum = the maximum cannot be read: { $value }
    .OtherMaximum = the sheet's maximum is { $stated }, but `--out-of` says { $typed }
    .NotByPoints = Moodle's worksheet has no grade in points; the assignment must be graded by points
    .NoSuchColumn = no column is named { $name }; there are { $columns }
    .SeveralColumns = the marks could go into { $value }; name one with `--grade-column`
    .NoAssignment = no column is that of an assignment; name one with `--grade-column`
    .UnconfirmedColumn = the column { $value } may be for this homework or for another; name the column for the marks with `--grade-column`
    .ColumnInUse = the column { $value } cannot take the marks

UnknownMaximum =
    .NotOnSheet = the sheet does not state it
    .Several = the sheet states { $value }
    .OnlyAShare = the title { $value } may give a weight or a maximum
    .ExceededBy = line { $line } has the mark { $mark }, which is above { $maximum }
    .StatedElsewhere = the roster has { $value }, which may or may not be about this homework
    .OtherScale = the marks under { $value } do not seem to be out of 100

CellObstacle =
    .Formula = the mark's cell has a formula, which baem never replaces; clear the cell, or decide the mark
    .Merged = the mark's cell is merged with others; unmerge it, or decide the mark
    .Dash = the mark's cell has `-`, which may mean that no mark is due; clear the cell, or decide the mark

WorkbookError =
    .Unreadable = cannot be read as an .xlsx workbook: { $value }; open it in a spreadsheet, and save it again
    .MissingPart = the workbook lacks its part { $value }; open it in a spreadsheet, and save it again
    .NotAWorkbook = it is a template or an add-in; save it as .xlsx
    .TooLong = the text for { $value } is longer than a cell can hold
    .Differs = the cell { $cell } of the sheet { $sheet } would show another value than it should; check the cell's format

WorkbookWarning =
    .NoCopy = the marks are only in gradebook.csv, since the workbook cannot be copied exactly: { $value }
    .CellLeft = the cell { $value } has a formula or is merged, so its new content is only in gradebook.csv

PenaltyError =
    .Malformed = { $value } is no penalty; give a share of up to 100%, such as `20%` or `20%/day`
    .NoLatenessKnown = nothing here tells whose work was late; add a column `late` with the days to the roster or to your decisions, or put the late work into a folder named `late`

NamingError =
    .UnknownPlaceholder = { $value } is unknown; a pattern may have {"{"}id{"}"}, {"{"}name{"}"}, {"{"}file{"}"} and *
    .RepeatedPlaceholder = the pattern has { $value } twice
    .NobodyNamed = give `moodle`, `canvas`, `blackboard`, `plain`, or a pattern with {"{"}id{"}"} or {"{"}name{"}"}
    .FitsNothing = no hand-in is named that way; the first is { $example }

ClassFlagError =
    .OutOfNothing = the maximum must be above 0

Hold =
    .NoOwner = { $value }
    .MayBeTheirs = this may be the student's work, and is not counted: { $value }
    .NamesAnother = the best program, { $file }, bears the name or the id of another student
    .PassedOver = { $file } earns more than the program that you accepted, and may have come later; name the one that counts
    .SameId = a hand-in under another name has the same student number
    .SameName = another hand-in has the same name, and nothing shows whether one student sent both
    .NamedInWork = the student handed in nothing, but is named within { $file }
    .NotInDownload = the sheet says { $value }, but the download has nothing from this student
    .RemarkOnSheet = the download has nothing from this student, but the sheet remarks { $value }
    .NoProgram = no program was found: { $value }
    .Unread = a program may be in what baem did not read: { $value }
    .NotRun = a program was not run on every case: { $value }
    .Readme = the best program is only quoted in { $file }
    .SharedFile = the best program, { $file }, is also in { $others ->
        [one] one other hand-in
       *[other] { $others } other hand-ins
    }, so it may have been given out
    .Example = the best program, { $file }, is named like a file that was given out or kept for reference, and the student has a worse one
    .Draft = the work may be a draft, since the sheet says { $value }
    .UnknownMaximum = the maximum is unknown, since { $value }; `--out-of` gives it
    .FailsUnseen = { $file } passes public cases, but fails most of the new ones that were tried
    .Locked = the sheet says that this grade cannot be changed, so Moodle would skip it
    .CrossedOut = the download has nothing from this student, whose row is hidden or struck through, so they may have left the course
    .SectionAbsent = the download has nothing from anybody in the section { $value }
    .MayBeNoStudent = the row has no id and no work, so it may not be a student
    .RemarkOnMark = your remark { $value } may mean another mark than the work earns
    .CellInUse = { $value }
    .CellOrder = the notebook earns more with its cells in another order than from top to bottom, as in { $file }
    .MayBeLate = { $value } leaves open whether the late penalty applies; give `late` the days, or `excused`
    .UnknownDaysLate = the work was late, but { $value } does not tell by how many days; give `late` the days, or `excused`
    .MayHaveBegunDay = Moodle writes { $status } for up to an hour more, so day { $day } had probably begun; give `late` the days to charge, or `excused`

OwnerDoubt =
    .NotOnRoster = its name fits nobody on the roster for certain
    .NoSuchTeam = the sheet has no team of this name
    .SeveralStudents = its name fits the students on lines { $value } of the roster
    .OtherId = it has the name on line { $line } of the roster, but another id
    .OtherName = it has the id on line { $line } of the roster, but another name
    .IdMayBeMistyped = it has only the id on line { $line } of the roster; that student has another hand-in, and a student with nearly the same id has none
    .IdByChance = the id on line { $line } of the roster may be in its name by chance
    .RivalHandIn = a hand-in under another name also fits line { $line } of the roster, and they may be two people's

DecisionError =
    .NoHeader = has no header row with `student` or `id`, and with `file`, `mark`, `comment` or `late`
    .NoStudent = the row has a mark, a comment or `late`, but neither `student` nor `id`
    .BadId = the id { $value }
    .BadMark = the mark { $value } is neither a number nor `EX`
    .BadLateness = { $value } is no value for `late`; give a whole number of days, `yes`, `no` or `excused`
    .AboveMaximum = the mark { $mark } is above the gradebook's maximum of { $maximum }
    .NoSuchId = no student has the id { $value }
    .NoSuchName = no student is named { $value }
    .OtherName = the student with the id { $id } is not named { $name }
    .SeveralStudents = { $value } fits several students; give both `student` and `id`
    .NoSuchFile = the download has no { $value }
    .SeveralSheets = several sheets have decisions ({ $value }); put them on one sheet, or hide the others
    .NoSuchProgram = { $file } holds none of the student's programs, which are: { $programs }
    .SecondMark = { $path }:{ $line } gives this student another mark; change that row instead of adding one
    .SecondLateness = { $path }:{ $line } gives this student another value of `late`

EarlierReport =
    .ContainsMarks = holds the marks of a class, which this command would remove; give `--report` another folder
    .NeedsRoster = holds a gradebook, which a run without `--roster` would remove; name the roster, or give `--report` another folder
    .LacksWork = holds marks for work that this run lacks ({ n-students }: { $first }); grade the whole class, or give `--report` another folder
    .DecisionsAreOutput = is replaced by each run, so it cannot hold your decisions; copy it, and name the copy
    .DecisionsDropped = the last run followed decisions from this file that this run does not ({ n-students }: { $first }); to keep them, name the file with `--decisions`
    .ReviewNotGiven = has been edited, but decides nothing until you name it with `--decisions`
    .PenaltyDropped = the last run took a late penalty, and this run takes none; to keep it, give `--late-penalty { $value }`
    .EditsUnreadable = your edits to the gradebook are not in the new one, since the edited file cannot be read: { $value }
    .WorkbookEdited = has been edited, and the new workbook takes over only its marks and comments; to keep other changes too, give the edited file to `--roster`
    .EditsInDatedReport = has been edited; to keep your edits, give `--report { $value }`, and for another homework give `--report` a new folder
    .EditsInOtherColumn = holds your edits to a gradebook with the column { $earlier }, but this run fills { $now }; to keep them, give the column its old title, or else give `--report` a new folder
    .LatenessNotInRoster = differs from the roster on late work ({ n-students }: { $first }), and the late penalty does not read this file; make the two agree, or fill in `late` in your decisions

ClassCommandText =
    .NeedsTimeLimit = the package states no time limit, and marks depend on one; give it with `--time-limit`
    .EarlierReportStays = this run is unfinished, so the finished report in { $value } stays as it was

GradeRemark =
    .Absent = nothing was handed in
    .Others = also handed in: { $value }
    .Other = { $file } ({ $verdict }{ OPTIONAL($score, before: ", score ") })
    .Decided = the mark is from your decisions
    .OnSheet = the mark is your own, from the sheet{ OPTIONAL($earned, before: " (baem would give ", after: ")") }
    .Late = the work earned { $earned }, and the late penalty of { $percent }% takes { $points }, so the mark is { $mark }
    .LatenessExcused = the work was late, but that is excused
    .DaysLate = the work earned { $earned }, and the late penalty of { $percent }% for { $days ->
        [one] 1 day
       *[other] { $days } days
    } takes { $points }, so the mark is { $mark }
    .SameAs = the program is the same as that of { $value }

ReviewText =
    .WouldEarn = it would earn { $value }

VerdictName =
    .Of = { $code ->
        [AC] accepted
        [WA] wrong answer
        [TLE] time limit exceeded
        [MLE] memory limit exceeded
        [OLE] output limit exceeded
        [RE] run-time error
        [CE] compile error
        [MISSING] missing
       *[SKIP] not graded
    }

GradebookWarning =
    .Replaced = in the gradebook, { $mark } replaces { $earlier }
    .Kept = the gradebook keeps your mark { $earlier }, where baem would give { $mark }
    .OldComment = the comment keeps an earlier `[baem]` text, since words of yours may follow it; `--overwrite-marks` replaces it
    .NewColumn = no column is plainly that of the marks, so the gradebook gets one named `{ $value }`; `--grade-column` names another
    .DashesFilled = the gradebook has marks in place of `-`, in { $value ->
        [one] 1 row
       *[other] { $value } rows
    }

ClassText =
    .Tally = { n-students } on { n-cases }: { $counts }.
    .MarkOutOf = mark{ OPTIONAL($value, before: " (of ", after: ")") }
    .StudentNumber = number
    .Late = late
    .Held = held
    .ToDecide = Yours to decide ({ $rows }):
    .Suggested = suggested: { $value }
    .HowToDecide = To decide ({ $rows }): fill in { $file }, and run again with `--decisions` and that file.
    .OlderSheet = says that { $value } handed in nothing, but the download has their work, which is marked; the sheet may be older than the download
    .DecidedBelowEarned = your decision gives { $decided }, but the work in the download earns { $earned }
    .Grades = Grades: { $value }
    .Gradebook = Gradebook: { $value }
    .Feedback = Feedback: { $value }
    .Sources = Sources: { $value }
    .LateDeduction = late, -{ $value }
    .SamePrograms = { n-students } handed in the same program as a classmate; `same_as` in grades.csv names them. It changes no mark.
