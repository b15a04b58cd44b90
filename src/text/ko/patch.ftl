# Patches: the search for one, and how it is shown.

PatchText =
    .Headline = { $source } { $line }번째 줄. 이렇게 고치면 { n-cases }를 모두 통과합니다.

NoPatch =
    .Language = 없음. 패치는 Python, C, C++, Java, JavaScript 소스에서만 찾습니다.
    .TooLarge = 없음. 소스가 너무 커서 찾지 않았습니다.
    .NoneHolds = 없음. 작은 수정 { $edits }가지를 시도했지만, 모든 케이스를 통과하는 것은 없었습니다.
    .OutOfTime = { $time } 동안 작은 수정 { $edits }가지를 시도했지만 찾지 못했습니다. `--patch-time`으로 시간을 늘릴 수 있습니다.
    .NoNewCases = 없음. 패치를 검증할 새 케이스를 만들 수 없습니다: { $value }
    .NoSanitizers = 없음. 고친 코드에 정의되지 않은 동작이 있는지 검사할 수 없습니다: { $value }
    .Stopped = 패치를 찾는 도중에 중단되었습니다: { $value }
