# Patches: the search for one, and how it is shown.

PatchText =
    .Headline = { $source } { $line }번째 줄. 이렇게 고치면 { n-cases }를 모두 통과합니다.
