# Separators, counted nouns, and errors in any kind of file.

Separator =
    .Comma = { ", " }
    .Semicolon = { "; " }
    .Clause = { " and " }
    .Or = { " or " }
    .Plus = { " + " }
    .Space = { " " }

ListText =
    .AndMore = { $first } and { $more } more

# A message that refers to one of these passes its own argument of that name.
n-apples = { $apples ->
    [one] 1 apple
   *[other] { $apples } apples
}
n-turns = { $turns ->
    [one] 1 turn
   *[other] { $turns } turns
}
n-cases = { $cases ->
    [one] 1 case
   *[other] { $cases } cases
}
n-students = { $students ->
    [one] 1 student
   *[other] { $students } students
}
n-solvers = { $solvers ->
    [one] 1 solver
   *[other] { $solvers } solvers
}

Location =
    .File = { $path }: { $cause }
    .FileLine = { $path }:{ $line }: { $cause }
    .Line = line { $line }: { $cause }

SystemError =
    .NotFound = No such file or directory
    .PermissionDenied = Permission denied
    .IsADirectory = Is a directory
    .NotADirectory = Not a directory
    .AlreadyExists = File exists
    .StorageFull = No space left on device
    .ReadOnly = Read-only file system
    .NameTooLong = File name too long, or not allowed
    .OpenElsewhere = is open in another program, such as Excel; close it there, and run the command again

InputError =
    .TooLarge = is larger than { $max_mib } MiB, the most that baem reads
    .QuotedFormat = the format is a number; write it without quotes
    .UnknownFormat = format { $stated } is not known; this baem reads { $newest ->
        [one] format 1
       *[other] formats 1 to { $newest }
    }

WriteError =
    .NotOwnLink = is not a link that baem made, so it is left as it is
    .NotAFolder = is a file; name a folder
    .InUse = another baem is writing to this folder
    .KeptAs = the earlier file may hold your own work, and is kept as { $value }

WalkError =
    .TooDeep = lies more than { $max } folders deep, and is not read
    .TooManyEntries = holds more than { $max } files and folders; name a part of it
    .NotAFile = is a pipe or a device, and is not read
    .FolderRepeated = skipped: this folder is already read under another name
    .LinkNotFollowed = is a link that may lead out of its submission, and is not followed; name it on the command line to grade it

ZipError =
    .Unreadable = cannot be read as a zip: { $value }
    .TooManyEntries = has more than { $max } entries
    .DuplicateName = holds { $name } twice
    .LeadsOut = the entry { $name } leads out of the zip
    .EntryTooLarge = { $name } unpacks to more than { $max_mib } MiB
    .TooLarge = unpacks to more than { $max_gib } GiB
    .Link = is a link, which is not followed in a zip
    .Encrypted = is locked with a password
    .NotInZip = is not in the zip
    .WrongSize = does not unpack to the size that the zip states
    .ReadOnly = cannot be written in a zip; unpack that first

SheetError =
    .OtherFormat = is a locked workbook, or one in another format such as .xls or .ods; save it as .xlsx or as CSV, without a password
    .Unreadable = cannot be read as an .xlsx workbook: { $value }; save it as .xlsx or as CSV
    .TooManyCells = is larger than { $max } cells, the most that baem reads
    .TooWide = row { $line } reaches to column { $columns }, which makes the sheet larger than { $max } cells; delete the columns to the right of your table

NumeralError =
    .Rounded = { $cell } may have lost digits; save the column as plain numbers
    .Ambiguous = { $cell } could be { $readings }; save the column as plain numbers

TableError =
    .NoHeader = no header row with the columns `{ $columns }`
    .DuplicateColumn = the header has two columns named `{ $name }`
    .TooManyCells = the row has { $cells } cells but the header has { $columns }; quote a cell that holds the separator
    .BadNumber = { $column } { $cause }

Phase =
    .Searching = searching
    .Generating = generating
    .Solving = solving
    .Validating = validating
    .CheckingCases = checking cases
    .HashingCases = hashing cases
    .Examining = examining
    .Exporting = exporting
    .ReadingOutputs = reading outputs
    .ReadingSubmissions = reading submissions
    .Grading = grading
    .Diagnosing = diagnosing
    .Sanitizing = running sanitizers
    .StressingByRuns = stressing (runs)
    .StressingBySeconds = stressing (seconds)
    .Shrinking = shrinking
    .Patching = searching for a patch
    .TryingToolchains = trying toolchains
    .WritingReport = writing the report
