# 제출물에서 프로그램 찾기.

HandInProblem =
    .Empty = 비어 있습니다
    .NoCode = 채점할 수 있는 언어로 작성된 프로그램이 없습니다. 들어 있는 파일: { $value }
    .OtherArchive = 열 수 없는 압축 파일입니다. .zip 파일만 읽을 수 있습니다
    .TooDeep = zip 파일 안에 zip 파일이 { $max }겹 넘게 들어 있어 열지 않았습니다
    .TooManyFiles = 파일이 { $max }개를 넘습니다
    .TooLarge = 압축을 풀면 { $max_mib } MiB를 넘습니다
    .TooMuchCode = 소스가 { $max }개를 넘거나 코드가 { $max_mib } MiB를 넘습니다
    .TooManyPrograms = 프로그램 { $programs }개 중 { $untried }개는 채점하지 않았습니다
    .NotSelected = 패턴에 맞는 프로그램이 없습니다
    .OtherLanguage = baem이 실행하지 않는 언어로 작성되었습니다
    .OtherFormat = 이름은 소스 파일이지만 내용은 문서나 노트북, 바이너리 파일입니다
    .WrongExtension = 확장자와 다른 언어로 작성되었을 수 있습니다
    .MarkdownFences = 코드가 아닌 Markdown 코드 블록 표시가 들어 있습니다
    .Backup = 편집기가 만든 백업 파일이어서 채점하지 않았습니다
    .UnusedVersion = { $value } 파일의 다른 버전으로 보이지만, 이 파일을 쓰는 프로그램이 없습니다
    .UnrecognisedCode = 코드로 보이지만, baem이 실행하는 언어의 완전한 프로그램은 아닙니다
    .NeedsBuildTool = 빌드 도구가 있어야 프로그램에 연결할 수 있는 라이브러리입니다
    .InNoProgram = 이 소스를 사용하는 프로그램을 찾지 못했습니다
    .DataFile = 소스에서 사용하는 파일이지만, 프로그램은 데이터 파일 없이 실행됩니다
    .Hidden = 숨김 파일이어서 읽지 않았습니다
    .Link = 제출물에 없는 곳을 가리키는 링크입니다
    .Compiled = 소스 없이 컴파일된 프로그램만 제출되었습니다
    .Document = 문서나 그림이어서 그 안의 코드는 채점하지 않았습니다
    .LongText = 너무 길어서 프로그램이 들어 있는지 확인하지 않았습니다

NotebookError =
    .Unreadable = 노트북 파일로 읽을 수 없습니다: { $value }
    .TooLong = 코드가 { $max_kib } KiB를 넘거나 풀이가 { $max_attempts }개를 넘어서 채점하지 않았습니다

SolverRemark =
    .Helpers = 다른 프로그램의 일부로 사용한 파일: { $value }
