//! What the rules make of small programs.

use super::*;

/// Asserts that some mutant of the kind holds `changed`.
fn assert_made(dialect: Dialect, source: &str, expected: &[(Mistake, &str)]) {
    let all = mutants(dialect, "a", source, usize::MAX);
    for &(mistake, changed) in expected {
        let made =
            |mutant: &Mutant| mutant.mistake == mistake && mutant.apply(source).contains(changed);
        assert!(all.iter().any(made), "no {mistake:?} with `{changed}`");
    }
    for mutant in &all {
        assert_ne!(
            mutant.apply(source),
            source,
            "{} changes nothing",
            mutant.id
        );
    }
}

const RUST: &str = "\
fn main() {
    for _ in 0..read() {
        let mut total = 0i64;
        let mut seen = vec![false; 1005];
        let a = vec![0; n + 1];
        total += a[1].max(2);
        println!(\"{}\", if total > 3 { 1 } else { 2 });
    }
}
";

#[test]
fn rust_mistakes_reach_into_macros() {
    let expected = [
        (Mistake::OffByOne, "total >= 3"),
        (Mistake::OffByOne, "vec![0; n]"),
        (Mistake::OffByOne, "0..read() - 1"),
        (Mistake::FlippedComparison, "a[1].min(2)"),
        (Mistake::NarrowerNumber, "0i32"),
        (Mistake::ArrayTooSmall, "vec![false; 999]"),
        (Mistake::NotReset, "    let mut total = 0i64;\n    for"),
        (Mistake::DroppedBranch, "if false {"),
    ];
    assert_made(Dialect::Rust, RUST, &expected);
}

#[test]
fn cpp_mistakes() {
    let source = "\
const int N = 2e5 + 10;
int a[N];
void solve() {
    long long sum = 0;
    seen.clear();
    for (int i = 0; i < n; i++) if (a[i] > 0 && ok) sum += 1LL * a[i] * a[i];
}
";
    let expected = [
        (Mistake::OffByOne, "i <= n"),
        (Mistake::OffByOne, "int i = 1"),
        (Mistake::FlippedComparison, "a[i] < 0"),
        (Mistake::NarrowerNumber, "int sum"),
        (Mistake::NarrowerNumber, "1 * a[i] * a[i]"),
        (Mistake::ArrayTooSmall, "a[199999]"),
        (Mistake::NotReset, "static long long sum"),
        (Mistake::NotReset, "0;\n    ;\n"),
        (Mistake::DroppedBranch, "if (ok)"),
    ];
    assert_made(Dialect::Cpp, source, &expected);
}

#[test]
fn python_mistakes() {
    let source = "\
for _ in range(t):
    best = 0
    for x in xs:
        if x < k:
            continue
        best += x // 2
    print('a' if best else 'b')
";
    let expected = [
        (Mistake::OffByOne, "range(t - 1)"),
        (Mistake::OffByOne, "x <= k"),
        (Mistake::NarrowerNumber, "int(x / 2)"),
        (Mistake::NotReset, "best = 0\nfor _"),
        (Mistake::DroppedBranch, "            pass"),
        (Mistake::DroppedBranch, "'a' if True else"),
    ];
    assert_made(Dialect::Python, source, &expected);
}

#[test]
fn tuning_and_constants_are_left_alone() {
    let source = "int main() { ios::sync_with_stdio(0); cin.tie(0); constexpr int k = 1 + 2; assert(k < 4); }";
    assert!(mutants(Dialect::Cpp, "a", source, usize::MAX).is_empty());
}

#[test]
fn identifiers_outlive_spacing_and_edits_elsewhere() {
    let ids = |source: &str| -> HashSet<String> {
        mutants(Dialect::Rust, "a.rs", source, usize::MAX)
            .into_iter()
            .map(|mutant| mutant.id)
            .collect()
    };
    let before = ids(RUST);
    assert_eq!(
        before.len(),
        mutants(Dialect::Rust, "a.rs", RUST, usize::MAX).len()
    );
    let edited = format!("// A comment.\nfn other() {{ f(x < y); }}\n{RUST}").replace("    ", "\t");
    assert!(before.is_subset(&ids(&edited.replace('\n', "\r\n"))));
}

#[test]
fn too_many_mutants_are_thinned() {
    assert_eq!(mutants(Dialect::Rust, "a.rs", RUST, 7).len(), 7);
}

#[test]
fn a_compiler_error_is_traced_to_its_mutant() {
    let all = mutants(Dialect::Rust, "a.rs", RUST, usize::MAX);
    let switchable: Vec<_> = all
        .iter()
        .enumerate()
        .filter(|(_, mutant)| mutant.is_switchable())
        .collect();
    let schema = Schema::new(Dialect::Rust, RUST, &switchable).unwrap();
    for (number, _) in switchable {
        let line = schema
            .text
            .lines()
            .position(|line| line.contains(&format!("= {number} {{")))
            .unwrap()
            + 1;
        let errors = format!("error[E0308]: mismatched types\n  --> a.rs:{line}:9\n");
        assert_eq!(Vec::from_iter(schema.blamed("a.rs", &errors)), [number]);
    }
}

#[test]
fn broken_and_deep_sources_are_survived() {
    let deep = format!(
        "fn main() {{ f({}1{}); }}",
        "(1 + ".repeat(5000),
        ")".repeat(5000)
    );
    for dialect in [Dialect::Rust, Dialect::Cpp, Dialect::Python] {
        for source in ["", "fn main( { é < ", "\u{feff}x = [", &deep] {
            assert!(mutants(dialect, "a", source, usize::MAX).len() < 500);
        }
    }
}
