# 제출물에서 프로그램 찾기.

HandInProblem =
    .Empty = 비어 있습니다
    .NoCode = 아는 언어의 프로그램이 없습니다. 들어 있는 파일: { $value }
    .OtherArchive = baem이 열 수 없는 압축 파일입니다. .zip만 읽습니다
    .TooDeep = zip이 { $max }겹 넘게 싸여 있어 열지 않습니다
    .TooManyFiles = 파일이 { $max }개를 넘습니다
    .TooLarge = 압축을 풀면 { $max_mib } MiB를 넘습니다
    .TooMuchCode = 소스가 { $max }개를 넘거나 코드가 { $max_mib } MiB를 넘습니다
    .TooManyPrograms = 프로그램이 { $programs }개 있는데 { $max }개까지만 채점합니다. `--include`로 고르세요
    .NotSelected = 패턴에 맞는 프로그램이 없습니다

NotebookError =
    .Unreadable = 노트북 파일로 읽을 수 없습니다: { $value }
