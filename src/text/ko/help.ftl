# 명령과 옵션의 도움말.

Help =
    .about = 백준 3190번 뱀 문제의 테스트 케이스를 만들고 풀이를 채점합니다
    .students = 폴더나 zip을 한 반의 제출물로 보고, 학생마다 모든 케이스로 점수를 하나씩 매깁니다
    .roster = 학생 명단 또는 LMS의 채점표 (CSV나 .xlsx). 점수를 채워서 돌려줍니다
    .grade_column = 명단에 점수 열이 여럿일 때, 채울 열
    .decisions = review.csv처럼 직접 내린 결정을 적은 파일. 여러 번 지정할 수 있습니다
    .names = 제출물의 이름 규칙: `moodle`, `canvas`, `blackboard`, `plain` 또는 {"{"}id{"}"}, {"{"}name{"}"}, {"{"}file{"}"}, *로 쓴 패턴
    .out_of = 명단에 만점이 적혀 있지 않을 때 성적표의 만점
    .overwrite_marks = baem이 쓰지 않은 성적도 덮어씁니다
    .sheet = 통합 문서의 여러 시트에 명단이 있을 때 채울 시트
    .late_penalty = 늦게 낸 과제의 감점 비율. 한 번만 깎으려면 `20%`, 하루마다 깎으려면 `20%/day`
    .sources = Dolos나 JPlag로 비교할 수 있도록 학생마다 채점한 프로그램을 sources/에 저장합니다
    .feedback = 학생마다 틀린 이유와, 비공개 케이스가 아닌 작은 반례를 담은 페이지를 만듭니다
    .jobs = 동시에 처리할 작업 수 [기본값: 모든 코어]
    .quiet = 진행 상황과 안내를 숨깁니다. 결과, 경고, 오류는 그대로 나옵니다
    .verbose = 빌드 명령, 캐시 사용, 새 프로세스로 실행한 이유, 단계별 시간을 기록합니다
    .limits = N, K, L, X의 제한: `boj`, `large` 또는 'n=20 k=10' 같은 값 [기본값: 테스트 세트의 제한, 없으면 boj]
    .time_limit = 한 번 실행할 때의 CPU 시간 제한 (언어별 추가 시간을 더하기 전) [기본값: 패키지의 제한, 없으면 1s]
    .memory_limit = 메모리 제한 (언어별 추가 메모리를 더하기 전) [기본값: 패키지의 제한, 없으면 128M]
    .output_limit = 출력 크기 제한 [기본값: 패키지의 제한, 없으면 1M, --problem에서는 64M]
    .no_allowance = 느린 언어에도 추가 시간과 추가 메모리를 주지 않습니다
    .pypy = Python 소스를 PyPy로 실행합니다
    .languages = 언어 설정을 바꾸거나 추가하는 TOML 파일 [기본값: ~/.config/baem/languages.toml]
    .input_files = 케이스를 풀이의 작업 폴더에 이 이름의 파일로도 넣어 줍니다
    .allow_read = 풀이와 컴파일러가 이 파일이나 폴더를 읽을 수 있게 합니다
    .no_sandbox = 풀이를 사용자의 모든 권한과 환경 변수로 실행합니다
    .fresh = Python, Java, JavaScript도 케이스마다 새 프로세스로 실행합니다
    .no_cache = 모든 소스를 다시 빌드하고, 캐시에 남기지 않습니다
    .report = 보고서를 저장할 폴더 [기본값: reports/ 아래에 날짜로 만든 새 폴더]
    .excel = Excel에서 한글이 깨지지 않도록 CSV 파일 앞에 BOM을 붙입니다
    .json = 다른 프로그램에서 읽을 results.json도 만듭니다
    .shrink_time = 반례를 줄이고 원인을 찾는 데 쓸 최대 시간
    .patch = 틀린 풀이마다, 풀이를 맞게 만드는 작은 수정(패치)을 찾습니다 [기본값: `stress`에 풀이가 하나일 때]
    .no_patch = 패치를 찾지 않습니다
    .patch_time = 풀이 하나의 패치를 찾는 데 쓸 최대 시간. 마지막 검증에 드는 시간은 따로입니다
    .paths = 소스, 실행 파일, 또는 소스를 찾을 폴더나 zip
    .commands = 이 명령도 채점합니다. 셸처럼 단어를 나누지만 셸 없이 실행합니다
    .include = 폴더에서 이름, 폴더 또는 경로가 패턴에 맞는 소스만 고릅니다. 예: '*3190*'
    .exclude = 폴더에서 이름, 폴더 또는 경로가 패턴에 맞는 소스를 뺍니다
    .shard = 작업을 N등분한 것 중 I번째만 합니다. 보고서는 `baem merge`로 합칩니다
    .cases = NAME.in과 NAME.ans가 든 폴더나 zip [기본값: 내장된 contest 세트]
    .trust_answers = 입력과 저장된 정답을 그대로 믿습니다. 다른 문제의 데이터도 쓸 수 있습니다
    .problem = 직접 만든 문제나 뱀 변형 문제의 정답 코드를 적은 TOML 파일 [기본값: 뱀]
    .compare = 출력을 저장된 정답과 비교하는 방법 [기본값: 패키지의 방법, 없으면 words]
    .tolerance = 저장된 정답의 수와 절대 오차 또는 상대 오차가 이만큼 나도 정답으로 봅니다
    .checker = 이 프로그램으로 출력을 판정합니다. testlib 체커나 Kattis 출력 검증기를 쓸 수 있습니다
    .lang = 메시지, 페이지, 문제 지문의 언어 [기본값: BAEM_LANG, 없으면 시스템 언어]
    .help = 도움말을 보여 줍니다
    .version = 버전을 보여 줍니다
    .after =
        종료 코드:
          0    이상 없음
          1    문제 발견: 틀린 풀이, `check` 실패, 보류한 성적, 잘못된 케이스, `audit`이 찾은 빠진 항목
          2    잘못된 사용법이나 입력, 할 일 없음, 또는 baem 자체의 오류
          130  중단됨

Help-audit =
    .about = 테스트 세트가 어떤 실수, 상황, 경계값을 다루는지 보여 주고, 빠진 것을 채우는 방법을 알려 줍니다
    .suite = NAME.in이 든 폴더나 zip [기본값: 내장된 contest 세트]
    .list = 실수마다 가장 작은 반례를 보여 주고, 이어서 상황과 경계값을 나열합니다
    .fix = 빠진 케이스를 테스트 세트와 매니페스트에 추가합니다. 기존 케이스는 바꾸지 않습니다

Help-check =
    .about = 대회의 케이스, 풀이마다의 결과와 점수, 시간 제한을 검사합니다
    .suite = NAME.in과 NAME.ans가 든 폴더나 zip, 또는 채점 사이트의 패키지
    .solvers = accepted/ 같은 폴더에 나눠 담은 출제자의 풀이. 받아야 할 점수는 expected.csv에 적습니다
    .time_limit = 풀이에 적용할 시간 제한 [기본값: 패키지의 제한, 없으면 추천하는 제한]
    .fresh = 검사에서는 모든 실행이 새 프로세스이므로 효과가 없습니다

Help-completions =
    .about = 셸에서 baem의 명령과 옵션을 자동 완성하는 스크립트를 출력합니다
    .shell = 사용할 셸

Help-diff =
    .about = 다른 곳에서 만든 출력을 채점합니다
    .outputs = 풀이마다 NAME.out(또는 .txt, .ans)이 든 폴더, 또는 열이 `case,output`이나 `solver,case,output`인 CSV

Help-doctor =
    .about = 언어마다 샌드박스에서 실행해 보고, 어떤 보호가 동작하는지 보여 줍니다

Help-export =
    .about = 테스트 세트를 채점 사이트용 패키지로 내보냅니다
    .format = kattis는 problemtools와 DOMjudge용, kattis-2025는 BAPCtools용, fps는 HUSTOJ와 QDUOJ용, handout은 학생 배포용입니다
    .out = 새 폴더, 또는 .zip으로 끝나는 새 파일. fps는 .xml
    .cases = NAME.in이 든 폴더나 zip [기본값: 내장된 contest 세트]
    .time_limit = 패키지에 적을 시간 제한 [기본값: kattis와 cms는 5s, 나머지는 1s 이하]
    .memory_limit = 패키지에 적을 메모리 제한 [기본값: kattis와 cms는 512M, 나머지는 128M]
    .solvers = accepted/, wrong_answer/ 같은 폴더에 나눠 담은 출제자의 풀이 [기본값: 예제 풀이]
    .statement = 직접 쓴 마크다운 지문 [기본값: 문제의 기본 지문]
    .title = 문제의 제목 [기본값: 지문의 첫 제목]
    .force = baem이 전에 만든 패키지를 바꿉니다. 직접 고친 파일은 다른 이름으로 남겨 둡니다

Help-gen =
    .about = 레시피나 매니페스트로 테스트 세트를 만들거나, 한 유형의 케이스를 만듭니다
    .recipe = TOML 레시피, 내장 레시피의 이름, 또는 manifest.csv [기본값: contest]
    .out = 저장할 폴더. 지정하지 않으면 한 유형의 케이스 하나를 표준 출력에 씁니다
    .seed = 레시피의 시드, 또는 그 유형의 첫 케이스의 시드 [기본값: 0]
    .count = 케이스 수. `contest`는 가장 좋은 것부터 고르고 [기본값: 100], 한 유형은 시드 S, S+1, ...로 만듭니다 [기본값: 1]
    .force = DIR에 전에 `gen`으로 만든 것을 바꿉니다. 다른 파일은 그대로 둡니다
    .list = 유형과 각 유형이 노리는 것을 나열합니다
    .family = 이 유형의 케이스만 만듭니다
    .n = 보드의 크기: `7`, 또는 양 끝을 포함하는 `2..100`
    .k = 사과의 개수
    .l = 방향 전환 횟수

Help-grade =
    .about = 풀이를 빌드하고 모든 케이스로 채점합니다
    .first_failure = 한 번 틀린 풀이는 남은 케이스를 건너뜁니다
    .all = 모든 케이스를 실행합니다. 기본으로는 시간 초과가 세 번 난 풀이의 남은 케이스를 건너뜁니다
    .resume = 보고서를 이어서 만듭니다. 빠졌거나 바뀐 것만 실행합니다
    .sanitize = C와 C++ 풀이를 새니타이저로도 실행합니다. 정의되지 않은 동작을 알려 주되, 채점 결과는 바꾸지 않습니다
    .after = 쓸 수 있는 언어와 이 시스템의 샌드박스가 막는 것은 `baem doctor`로 확인하세요.

Help-merge =
    .about = 샤드로 나눈 `grade`나 `stress`의 보고서를 하나로 합칩니다
    .shards = 각 샤드의 보고서 (순서는 상관없습니다)

Help-replay =
    .about = 게임을 보드에 그려 줍니다. 실수가 있는 게임과 나란히 볼 수도 있습니다
    .case = 파일, 표준 입력을 뜻하는 `-`, 또는 내장 케이스의 이름
    .at = 이 초가 끝난 때의 모습을 보여 줍니다. 0은 시작입니다 [기본값: 마지막 초, 또는 처음 달라지는 초]
    .mistake = 이 실수가 있는 게임도 보여 줍니다. `baem audit --list`나 `model` 열에 나온 이름을 쓰세요
    .html = 화면에 그리는 대신, 게임을 재생하는 페이지를 만듭니다

Help-shrink =
    .about = 풀이가 여전히 틀리는 가장 작은 케이스를 찾아 출력합니다
    .solver = 소스 또는 실행 파일
    .case = 풀이가 틀리는 케이스: 파일, 표준 입력을 뜻하는 `-`, 또는 내장 케이스의 이름
    .command = SOLVER 대신 실행할 명령
    .after = 틀리는 케이스를 출력하면 종료 코드가 1이고, 풀이가 CASE를 통과하면 2입니다.

Help-solve =
    .about = 케이스 하나의 정답을 출력합니다. 여러 개이면 케이스마다 CSV 한 줄을 출력합니다
    .paths = 케이스 파일, 또는 NAME.in이 든 폴더나 zip [기본값: 표준 입력]
    .engine = 사용할 엔진 [기본값: grid, 보드가 너무 크면 sparse]
    .cross_check = 쓸 수 있는 모든 엔진으로 풀어 보고, 답이 서로 다르거나 저장된 정답과 다르면 오류로 끝냅니다
    .write = 정답을 NAME.ans로 저장합니다
    .mistake = 이 실수가 있는 풀이가 출력할 값을 보여 줍니다. `model` 열에 나온 이름을 쓰세요

Help-stress =
    .about = 풀이가 틀릴 때까지 새 케이스를 넣어 보고, 그 반례를 작게 줄여 틀린 이유를 알려 줍니다
    .seed = 첫 번째 새 케이스의 시드 [기본값: 무작위로 정해서 출력]
    .runs = 풀이마다 넣어 볼 케이스의 개수 (contest 세트 포함)
    .time = 풀이마다 쓸 최대 시간 [기본값: --runs가 없으면 10s, 단 케이스 100개는 모두 실행]
    .family = contest 세트 없이 이 유형의 케이스만 씁니다
    .add_to = 찾은 반례를 정답과 함께 이 테스트 세트에 추가합니다

Help-validate =
    .about = 케이스가 문제의 조건을 지키는지, 저장된 정답이 맞는지 검사합니다
    .paths = 케이스 파일, NAME.in이 든 폴더나 zip, 또는 표준 입력을 뜻하는 `-`
    .strict = 표준 형식인지도 검사합니다: LF 줄바꿈, 공백 한 칸, 마지막 줄바꿈, 그 밖의 내용 없음
    .fix = 올바른 케이스를 표준 형식으로 고쳐 씁니다. 값은 바뀌지 않습니다

HelpHeading =
    .everywhere = 공통 옵션
    .family = 한 유형만 만들 때
    .class = 한 반을 채점할 때
    .limits = 실행 제한
    .languages = 언어와 샌드박스

HelpText =
    .Usage = 사용법:
    .Commands = 명령
    .Arguments = 인자
    .Options = 옵션
    .Examples = 예:
    .HelpCommand = 이 도움말이나 한 명령의 도움말을 보여 줍니다
    .WithValues = { $help }{ OPTIONAL($default, before: " [기본값: ", after: "]") }{ OPTIONAL($possible, before: " [가능한 값: ", after: "]") }
    .SeeHelp = 자세한 사용법은 '--help'로 확인하세요.

ArgumentError =
    .Unknown = 알 수 없는 인자입니다: '{ $name }'{ OPTIONAL($similar, before: " (비슷한 것: '", after: "')") }
    .UnknownCommand = 알 수 없는 명령입니다: '{ $name }'{ OPTIONAL($similar, before: " (비슷한 것: '", after: "')") }
    .NoCommand = 명령을 지정하세요
    .NoValue = '{ $name }'에 값이 필요합니다{ OPTIONAL($possible, before: " [가능한 값: ", after: "]") }
    .BadValue = '{ $name }'에 쓸 수 없는 값입니다: '{ $value }'{ OPTIONAL($cause, before: ". ") }{ OPTIONAL($possible, before: " [가능한 값: ", after: "]") }
    .TakesNoValue = '{ $name }'에는 이 값을 붙일 수 없습니다: '{ $value }'
    .Repeated = '{ $name }' 인자는 한 번만 쓸 수 있습니다
    .Conflict = 함께 쓸 수 없는 인자입니다: '{ $name }', '{ $other }'
    .Missing = 꼭 필요한 인자가 빠졌습니다: { $names }
    .NotUnicode = UTF-8이 아닌 인자가 있습니다
