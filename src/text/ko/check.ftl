# `check`가 하는 말, 그리고 풀이에 기대하는 결과.

CheckTopic =
    .Cases = 케이스
    .Solutions = 풀이
    .Mistakes = 실수
    .TimeLimit = 시간 제한

CheckText =
    .CasesValid = { n-cases }, 입력과 정답 모두 이상 없음
    .CaseErrors = 테스트 세트 파일의 오류 { $value }개
    .SolutionsAsExpected = { $value }개 모두 예상대로
    .SolutionsUnexpected = { $total }개 중 { $off }개가 예상과 다름
    .Unexpected = { $solver }: { $result }, { $expected }{ OPTIONAL($note, before: ". ") }
    .OnCase = { $case } 케이스에서 { $verdict }
    .MistakesCostPoints = 알려진 실수로는 만점을 받을 수 없음. 그 밖에 빠진 항목 { $other_gaps }개
    .MistakesUnpunished = 만점을 받는 알려진 실수 { $mistakes }개. 그 밖에 빠진 항목 { $other_gaps }개
    .Unpunished = 배점이 있는 케이스로 잡지 못하는 실수: { $value }. 어떤 케이스로 잡을 수 있는지는 `baem audit` 명령으로 확인하세요
    .Suggested = { $value } 추천
    .NoSuggestion = 통과해야 하는 풀이의 시간을 끝까지 재지 못해 추천할 수 없음
    .NoMargin = 제한을 어떻게 정해도 여유가 부족함
    .JudgedUnder = { $proposal }. 판정은 { $limit } 기준
    .ThinMargin = 통과해야 하는 풀이: { $to_pass }. 시간 초과여야 하는 풀이: { $to_time_out }. 시간 제한은 앞 풀이가 걸린 시간의 { $pass_factor }배 이상이어야 하고, 뒤 풀이는 시간 제한의 { $time_out_factor }배 이상 걸려야 합니다
    .NearlyTimesOut = 통과해야 하는 풀이의 실행 시간이 제한의 절반을 넘습니다: { $value }
    .NearlyPasses = 시간 초과여야 하는 풀이의 실행 시간이 제한의 1.5배에 못 미칩니다: { $value }
    .WithAllowance = 일부 언어에 추가 시간을 주었습니다. 모든 언어에 같은 제한을 쓰는 채점 사이트라면 `--no-allowance`를 붙이세요
    .Run = { $solver } ({ $case } 케이스에서 { $time })
    .StoppedAfter = { $value } 초과

CheckCaption =
    .Passed = 통과
    .Failed = 실패
    .Subtask = 서브태스크
    .Slowest = 최장 시간
    .ThatMustPass = 통과해야 하는 풀이
    .Fastest = 최단 시간
    .ThatMustTimeOut = 시간 초과여야 하는 풀이
    .AllCases = 모든 케이스
    .OutsideSubtasks = (서브태스크 밖)
    .MoreOnPage = 나머지 { $value }개는 페이지에 있습니다

ExpectedScoreError =
    .NotAScoreTable = `solver` 열이 없어 예상 점수를 읽지 않았습니다. 머리글은 `solver,score`여야 합니다
    .NoSuchSolver = 그런 풀이가 없습니다: `{ $value }`. 경로는 이 파일이 있는 폴더를 기준으로 쓰세요
    .ListedTwice = 같은 풀이가 두 번 나옵니다: `{ $value }`
    .AboveFullScore = { $score }점은 만점({ $full_score }점)보다 높습니다

PlotText =
    .Heading = 검사 결과
    .Legend = 점은 각 풀이가 그 서브태스크에서 가장 오래 걸린 시간입니다. 세로선은 시간 제한이고, 그 양옆의 띠는 초록색과 주황색 점이 들어오면 안 되는 여유 구간입니다. 뒤에 점선이 이어지는 점은 도중에 중단한 실행입니다.
    .MustPass = 통과해야 함
    .MustTimeOut = 시간 초과여야 함

ExpectationText =
    .Verdict = 예상은 { $value }
    .SomePoints = 예상은 부분 점수
    .AnyFailure = 예상은 케이스 하나 이상 실패
    .TooSlow = 예상은 TLE, MLE 또는 RE
    .Score = 예상은 { $expected }점인데 { $earned }점을 받음
    .AsExpected = 예상대로
