//! Where credentials go. The rules for addresses are tested in `src/upload/address.rs`, where a
//! mistake cannot reach another host.

use crate::domjudge::{contest, upload};
use crate::mock::Mock;
use crate::mock_domjudge::{Domjudge, PASSWORD};
use crate::mock_polygon::{KEY, Polygon, SECRET};
use crate::support::Ran;

#[test]
fn they_follow_no_redirect_and_pass_no_proxy() {
    let (mock, other) = (Mock::start(Domjudge::new(9)), Mock::start(Domjudge::new(9)));
    let tree = contest()
        .with_env("ALL_PROXY", &other.url)
        .with_env("NO_PROXY", "");
    upload(&tree, &mock, "one").exits(0);
    mock.lock().trouble.redirect = Some(format!("{}/domjudge/api/v4/info", other.url));
    upload(&tree, &mock, "one")
        .exits(1)
        .says(&format!("redirects to {}", other.url));
    tree.setter(&format!("upload one --to polygon --url {}", mock.url))
        .exits(1)
        .says("redirects to");
    assert_eq!(other.lock().requests, 0);
}

#[test]
fn they_come_only_from_the_environment() {
    let (tree, mock) = (contest(), Mock::start(Domjudge::new(9)));
    let with_password = mock.url.replace("//", "//jury:hunter2@");
    tree.setter(&format!("upload one --to domjudge --url {with_password}"))
        .exits(2)
        .says("no user, password")
        .never_says("hunter2");
    let mut command = tree.command(&format!("upload one --to domjudge --url {}", mock.url));
    Ran::of(command.env_remove("DOMJUDGE_PASSWORD"))
        .exits(2)
        .says("DOMJUDGE_PASSWORD is not set");
    tree.write("setter.toml", "[upload.domjudge]\npassword = \"x\"\n");
    upload(&tree, &mock, "one").exits(2).says("password");
    assert_eq!(mock.lock().requests, 0);
}

#[test]
fn a_server_that_repeats_them_is_not_quoted() {
    let (tree, mock) = (contest(), Mock::start(Domjudge::new(9)));
    mock.lock().judge.message = Some(("warning", format!("you sent {PASSWORD}")));
    upload(&tree, &mock, "one").exits(0).says("you sent ***");
    let tree = tree
        .with_env("DOMJUDGE_PASSWORD", "wrong")
        .with_env("POLYGON_API_KEY", "other-key");
    upload(&tree, &mock, "one")
        .exits(1)
        .says("Basic ***")
        .says("check DOMJUDGE_USER");
    let polygon = Mock::start(Polygon::default());
    tree.setter(&format!("upload one --to polygon --url {}", polygon.url))
        .exits(1)
        .says("Incorrect API key ***");
}

#[test]
fn no_program_and_no_file_gets_them() {
    let (tree, mock) = (
        crate::tree().with_own_cache(),
        Mock::start(Domjudge::new(9)),
    );
    tree.add_sum(
        "p",
        "accepted = [\"solutions/look.py\"]\n[limits]\ntime = \"5s\"",
    );
    tree.write(
        "p/solutions/look.py",
        "import os\nprint(3, *(os.environ[name] for name in os.environ if name.startswith(('DOMJ', 'POLY'))))\n",
    );
    tree.setter("verify --accept").exits(0);
    upload(&tree, &mock, "p --contest final").exits(0);
    for entry in walkdir::WalkDir::new(tree.path("")) {
        let path = entry.unwrap().into_path();
        let bytes = std::fs::read(&path).unwrap_or_default();
        for secret in [PASSWORD, KEY, SECRET] {
            let found = memchr::memmem::find(&bytes, secret.as_bytes());
            assert!(found.is_none(), "{}", path.display());
        }
    }
}
