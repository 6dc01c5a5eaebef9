//! Each module of `src/` uses only those before it in the table of `docs/architecture.md`.

use std::fs;
use std::path::Path;

use regex::Regex;

#[test]
fn modules_use_only_earlier_ones() {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(checkout.join("docs/architecture.md")).unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| Layer"));
    let cells = table
        .take_while(|line| line.starts_with('|'))
        .filter_map(|row| row.split('|').nth(2));
    let order: Vec<&str> = cells
        .flat_map(|cell| cell.split('`').skip(1).step_by(2))
        .collect();
    let rank = |module: &str| order.iter().position(|own| *own == module);

    // `crate::a`, or `crate::{a, b}`.
    let used = Regex::new(r"\bcrate::(?:(\w+)|\{([\w\s,]+)\})").unwrap();
    let (source, mut faults) = (checkout.join("src"), Vec::new());
    for entry in walkdir::WalkDir::new(&source)
        .into_iter()
        .map(Result::unwrap)
    {
        let name = entry
            .path()
            .strip_prefix(&source)
            .unwrap()
            .to_str()
            .unwrap();
        let module = name.split(['/', '.']).next().unwrap();
        if !name.ends_with(".rs")
            || name.contains("templates/")
            || ["lib", "main"].contains(&module)
        {
            continue;
        }
        let own = rank(module).unwrap_or_else(|| panic!("the table lacks `{module}`"));
        for found in used.captures_iter(&fs::read_to_string(entry.path()).unwrap()) {
            let names = found.get(1).or(found.get(2)).unwrap().as_str();
            for other in names.split(',').map(str::trim) {
                if rank(other) > Some(own) {
                    faults.push(format!("{name} uses the later module `{other}`"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
