# Separators, counted nouns, and errors in any kind of file.

Separator =
    .Comma = { ", " }
    .Semicolon = { "; " }
    .And = { ", and " }
    .Or = { " or " }
    .Space = { " " }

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
n-solvers = { $solvers ->
    [one] 1 solver
   *[other] { $solvers } solvers
}

Location =
    .File = { $path }: { $cause }
    .FileLine = { $path }:{ $line }: { $cause }
    .Line = line { $line }: { $cause }

InputError =
    .TooLarge = is larger than { $max_mib } MiB, the most that baem reads
    .UnknownFormat = format { $stated } is not known; this baem reads { $newest ->
        [one] format 1
       *[other] formats 1 to { $newest }
    }

WriteError =
    .NotALink = is not a link, so it is left as it is

ZipError =
    .Unreadable = cannot be read as a zip: { $value }
    .TooManyEntries = has more than { $max } entries
    .DuplicateEntry = holds two entries of the same name
    .DuplicateName = holds { $name } twice
    .LeadsOut = the entry { $name } leads out of the zip
    .EntryTooLarge = { $name } unpacks to more than { $max_mib } MiB
    .TooLarge = unpacks to more than { $max_gib } GiB
    .NotInZip = is not in the zip
    .WrongSize = does not unpack to the size that the zip states
    .ReadOnly = cannot be written in a zip; unpack that first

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
    .Grading = grading
    .Diagnosing = diagnosing
    .StressingByRuns = stressing (runs)
    .StressingBySeconds = stressing (seconds)
    .Shrinking = shrinking
    .TryingToolchains = trying toolchains
    .WritingReport = writing the report
