//! Tests of which programs count as copies of each other. Tests with whole classes of students are
//! in `class/tests/copies.rs`.

use super::normal_form::NormalForm;
use crate::judge::{Fingerprint, Project};

/// Returns the hash by which copies are detected. The snippet is padded first, since very short
/// programs are not compared.
fn normal_form_hash(language: &str, code: &str) -> Fingerprint {
    let numbers = "1, ".repeat(60);
    let text = match language {
        "python" => format!("{code}\npad = [{numbers}]\n"),
        "java" => format!("{code}\nclass Pad {{ int[] pad = {{{numbers}}}; }}\n"),
        "javascript" => format!("{code}\nconst pad = [{numbers}];\n"),
        _ => format!("{code}\nint pad[] = {{{numbers}}};\n"),
    };
    NormalForm::of(&project(language, &text)).unwrap().without_names
}

fn project(language: &str, text: &str) -> Project {
    Project {
        language: language.into(),
        extension: String::new(),
        text: text.into(),
        helpers: Vec::new(),
        saved: None,
    }
}

#[test]
fn comments_whitespace_and_variable_names_are_ignored() {
    for (language, original, copy) in [
        (
            "python",
            "n = int(input())\nif n:\n    print(n)",
            "'''Mine.'''\n크기=int( input() ) # size\n\nif 크기: print(크기)",
        ),
        (
            "python",
            "def f(a):\n  return a\ndef g(a):\n  return a",
            "def f(x):\n\treturn x\ndef g(y):\n\treturn y",
        ),
        (
            "python",
            "def f():\n  global t\n  t = 1\nf(); print(f'{t}')",
            "def f():\n  global u\n  u = 1\nf()\nprint(f'{u}')",
        ),
        (
            "python",
            "input = sys.stdin.readline\ndir = input()",
            "read = sys.stdin.readline\nd = read()",
        ),
        (
            "python",
            "for a, (b, c) in x: print([i for i in a], b)",
            "for p, (q, r) in x: print([j for j in p], q)",
        ),
        (
            "c",
            "#define N 9 // size\nint a[N], *p;\nint f(int k) { return a[k]; }",
            "#define N  9\n\nint b[N],*q;int f(int i){/* x */return b[i];}",
        ),
        (
            "c++",
            "int size; void f(V &v) { for (auto [x, y] : v) size += v.size() + x; }",
            "int n; void f(V &w) { for (auto [r, c] : w) n += w.size() + r; }",
        ),
        (
            "c++",
            "#define rep(i, n) for (int i = 0; i < n; i++)\nvoid f() { rep(j, 3) g(); }",
            "#define rep(i,n) for(int i=0;i<n;i++)\nvoid f() {\n  rep(j,3) // three\n    g();\n}",
        ),
        (
            "c++",
            "#include <map> \nvoid f(int n) { V a(n, V(n)); P p(n, n); g(a, p); }",
            "#include <map>\nvoid f(int k) { V b(k, V(k)); P q(k, k); g(b, q); }",
        ),
        ("c++", "void f(int n) { rep(i, n) g(n); }", "void f(int k) { rep(i, k) g(k); }"),
        (
            "java",
            "class A { void f(int[] d) { for (int v : d) n += v; } static int n; }",
            "class A { void f(int[] xs) { for (int x : xs) sum += x; } static int sum; }",
        ),
        (
            "javascript",
            "const [a, b] = f(); a.map(v => v + b);",
            "const [x, y] = f()\nx.map(item => item + y)",
        ),
    ] {
        assert_eq!(
            normal_form_hash(language, original),
            normal_form_hash(language, copy),
            "{original}"
        );
    }
}

#[test]
fn programs_with_any_other_difference_are_not_copies() {
    for (language, one, other) in [
        ("python", "a = 1\nb = 2\nprint(a)", "a = 1\nb = 2\nprint(b)"),
        ("python", "a = 1\nb = 2", "a = 1\na = 2"),
        ("python", "if a:\n    f()\n    g()", "if a:\n    f()\ng()"),
        ("python", "print(max(a))", "print(min(a))"),
        ("python", "max = max(a)", "min = min(a)"),
        ("python", "def f():\n  max = 1\nprint(max(a))", "def f():\n  min = 1\nprint(min(a))"),
        ("python", "pop = 1\nq.pop()", "popleft = 1\nq.popleft()"),
        ("python", "end = 1\nprint(end=' ')", "sep = 1\nprint(sep=' ')"),
        ("python", "def f(x, y): return x\nf(x=1, y=2)", "def f(y, x): return y\nf(x=1, y=2)"),
        ("python", "print('a \\n')", "print('a\\n')"),
        ("python", "print('# a')", "print('# b')"),
        ("python", "a = 1\nprint('a')", "b = 1\nprint('b')"),
        ("python", "def f(): pass", "def g(): pass"),
        ("python", "if a:\n  f(\n  g()", "if a:\n  f(\ng()"),
        ("c", "char c = ' ';", "char c = '\t';"),
        ("c", "#define N 100\nint a[N];", "#define N 101\nint a[N];"),
        ("c", "#define FIRST a\nint a, b;", "#define FIRST a\nint b, a;"),
        (
            "c",
            "struct P { int x, y; } p = {1, 2}; int f() { return p.x; }",
            "struct P { int y, x; } p = {1, 2}; int f() { return p.x; }",
        ),
        (
            "c++",
            "void f() { { int max; } g(max(1, 2)); }",
            "void f() { { int min; } g(min(1, 2)); }",
        ),
        ("c++", "void f(int max); int a = max(1, 2);", "void f(int min); int a = min(1, 2);"),
        ("c++", "void f() { g(max(1, 2)); int max; }", "void f() { g(min(1, 2)); int min; }"),
        ("java", "class A { int max = Math.max(1, 2); }", "class A { int min = Math.min(1, 2); }"),
        (
            "java",
            "class A { int x = 1, y; } class B extends A { int z = x; }",
            "class A { int y = 1, x; } class B extends A { int z = x; }",
        ),
        ("javascript", "let x = 1, y = 2; f({x, y});", "let y = 1, x = 2; f({x, y});"),
        ("javascript", "function f() { return 1 }", "function f() { return\n1 }"),
        ("c++", "void f(int n, int m) { V a(n * m); }", "void f(int n, int m) { V a(n * n); }"),
        (
            "c++",
            "int f(int); int g(int); int a = f(1); int f(int) {} int g(int) {}",
            "int g(int); int f(int); int a = g(1); int f(int) {} int g(int) {}",
        ),
        ("kotlin", "val a = 1", "val b = 1"),
    ] {
        assert_ne!(normal_form_hash(language, one), normal_form_hash(language, other), "{one}");
    }
}

#[test]
fn a_short_program_is_not_compared_and_a_deep_one_is_compared_as_text() {
    assert!(
        NormalForm::of(&project("python", "a, b = map(int, input().split())\nprint(a + b)"))
            .is_none()
    );

    let nested = |name: &str| format!("{name} = {}1{}", "(".repeat(5000), ")".repeat(5000));
    assert_ne!(normal_form_hash("python", &nested("a")), normal_form_hash("python", &nested("b")));
}
