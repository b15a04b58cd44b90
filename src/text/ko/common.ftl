# 구분자, 개수를 세는 말, 모든 파일에 공통인 오류.

Separator =
    .Comma = { ", " }
    .Semicolon = { ". " }
    .Clause = { ". " }
    .Or = { " 또는 " }
    .Plus = { " + " }
    .Space = { " " }

ListText =
    .AndMore = { $first } 외 { $more }

n-apples = 사과 { $apples }개
n-turns = 방향 전환 { $turns }개
n-cases = 케이스 { $cases }개
n-students = 학생 { $students }명
n-solvers = 풀이 { $solvers }개

# 문장 안에 넣는 채점 결과의 이름. 인자의 이름에 따라 둘 중 하나를 쓴다.
verdict-name = { $verdict ->
    [AC] 정답
    [WA] 오답
    [TLE] 시간 초과
    [MLE] 메모리 초과
    [OLE] 출력 초과
    [RE] 런타임 에러
    [CE] 컴파일 에러
    [SKIP] 채점 불가
   *[other] { $verdict }
}
verdict-value = { $value ->
    [AC] 정답
    [WA] 오답
    [TLE] 시간 초과
    [MLE] 메모리 초과
    [OLE] 출력 초과
    [RE] 런타임 에러
    [CE] 컴파일 에러
    [SKIP] 채점 불가
   *[other] { $value }
}

Location =
    .File = { $path }: { $cause }
    .FileLine = { $path }:{ $line }: { $cause }
    .Line = { $line }번째 줄: { $cause }

SystemError =
    .NotFound = 그런 파일이나 폴더가 없습니다
    .PermissionDenied = 권한이 없습니다
    .IsADirectory = 파일이 아니라 폴더입니다
    .NotADirectory = 폴더가 아닙니다
    .AlreadyExists = 이미 있는 파일입니다
    .StorageFull = 디스크에 남은 공간이 없습니다
    .ReadOnly = 읽기 전용 파일 시스템입니다
    .NameTooLong = 파일 이름이 너무 길거나 쓸 수 없는 이름입니다
    .OpenElsewhere = Excel 같은 다른 프로그램에 열려 있습니다. 파일을 닫고 명령을 다시 실행하세요

InputError =
    .TooLarge = baem이 읽을 수 있는 최대 크기인 { $max_mib } MiB보다 큽니다
    .QuotedFormat = format은 숫자입니다. 따옴표 없이 쓰세요
    .UnknownFormat = 알 수 없는 형식({ $stated })입니다. 이 버전의 baem은 형식 { $newest }까지 읽습니다

WriteError =
    .NotOwnLink = baem이 만든 링크가 아니어서 그대로 둡니다
    .NotAFolder = 파일입니다. 폴더를 지정하세요
    .InUse = 다른 baem이 이 폴더에 쓰고 있습니다
    .KeptAs = 직접 고친 내용이 있을 수 있어 이전 파일을 다른 이름으로 남겨 두었습니다: { $value }

WalkError =
    .TooDeep = 폴더 깊이가 { $max }단계를 넘어 읽지 않습니다
    .TooManyEntries = 파일과 폴더가 { $max }개를 넘습니다. 일부만 지정하세요
    .NotAFile = 파이프나 장치여서 읽지 않습니다
    .FolderRepeated = 건너뜀: 이미 다른 이름으로 읽은 폴더입니다
    .LinkNotFollowed = 제출물 밖을 가리킬 수 있는 링크여서 따라가지 않습니다. 채점하려면 명령줄에 직접 지정하세요

ZipError =
    .Unreadable = zip 파일로 읽을 수 없습니다: { $value }
    .TooManyEntries = 항목이 { $max }개를 넘습니다
    .DuplicateName = 같은 이름이 두 번 들어 있습니다: { $name }
    .LeadsOut = zip 밖을 가리키는 항목이 있습니다: { $name }
    .EntryTooLarge = 압축을 풀면 { $max_mib } MiB를 넘는 항목이 있습니다: { $name }
    .TooLarge = 압축을 풀면 { $max_gib } GiB를 넘습니다
    .Link = 링크입니다. zip 안의 링크는 따라가지 않습니다
    .Encrypted = 암호가 걸려 있습니다
    .NotInZip = zip 안에 없습니다
    .WrongSize = 압축을 푼 크기가 zip에 적힌 크기와 다릅니다
    .ReadOnly = zip 안에는 쓸 수 없습니다. 먼저 압축을 푸세요

SheetError =
    .OtherFormat = 암호가 걸렸거나 .xls, .ods 같은 다른 형식의 통합 문서입니다. 암호 없이 .xlsx나 CSV로 저장하세요
    .Unreadable = .xlsx 통합 문서로 읽을 수 없습니다 ({ $value }). .xlsx나 CSV로 다시 저장하세요
    .TooManyCells = 셀이 baem이 읽을 수 있는 { $max }개보다 많습니다
    .TooWide = { $line }행이 { $columns }번째 열까지 이어져 시트의 셀이 { $max }개를 넘습니다. 표 오른쪽에 있는 열을 삭제하세요

NumeralError =
    .Rounded = { $cell } 값은 자릿수가 잘렸을 수 있습니다. 이 열을 서식 없는 숫자로 저장하세요
    .Ambiguous = { $cell } 값은 여러 가지로 읽힙니다 ({ $readings }). 이 열을 서식 없는 숫자로 저장하세요

TableError =
    .NoHeader = `{ $columns }` 열이 있는 머리글 행이 없습니다
    .DuplicateColumn = 머리글에 `{ $name }` 열이 두 개 있습니다
    .TooManyCells = 머리글은 { $columns }칸인데 이 행은 { $cells }칸입니다. 구분자가 든 칸은 따옴표로 감싸세요
    .BadNumber = { $column } 열: { $cause }

Phase =
    .Searching = 케이스 찾기
    .Generating = 케이스 만들기
    .Solving = 정답 구하기
    .Validating = 조건 검사
    .CheckingCases = 케이스 확인
    .HashingCases = 케이스 해시 계산
    .Examining = 케이스 분석
    .Exporting = 내보내기
    .ReadingOutputs = 출력 읽기
    .ReadingSubmissions = 제출물 읽기
    .Grading = 채점
    .Diagnosing = 원인 진단
    .Sanitizing = 새니타이저 실행
    .StressingByRuns = 반례 찾기 (횟수)
    .StressingBySeconds = 반례 찾기 (초)
    .Shrinking = 반례 줄이기
    .Patching = 패치 찾기
    .TryingToolchains = 언어 확인
    .WritingReport = 보고서 쓰기
