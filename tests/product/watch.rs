//! `setter watch`

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::support::{SUM, Tree};

struct Watch {
    child: Child,
    lines: Receiver<String>,
}

impl Watch {
    fn start(tree: &Tree) -> Watch {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = tree.command("watch p --explain");
        let child = command
            .stdout(writer.try_clone().unwrap())
            .stderr(Stdio::from(writer))
            .spawn()
            .unwrap();
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(reader)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Watch { child, lines }
    }

    /// All that it prints up to a line with these words.
    fn until(&self, words: &str) -> String {
        let mut text = String::new();
        while !text.contains(words) {
            text += &self
                .lines
                .recv_timeout(Duration::from_secs(120))
                .unwrap_or_else(|_| panic!("no {words:?} after:\n{text}"));
            text.push('\n');
        }
        text
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn each_save_is_verified_and_outdated_work_is_dropped() {
    let tree = Tree::with_sum("[limits]\ntime = \"900s\"");
    tree.setter("verify p --accept").exits(0);
    let watch = Watch::start(&tree);
    assert!(watch.until("waiting").contains("1 problem passed"));

    tree.edit("p/solutions/sum.c", "a + b", "a - b");
    assert!(watch.until("waiting").contains("gets WA on sample/1"));

    tree.write(
        "p/solutions/sum.c",
        "#include <unistd.h>\nint main(void) { pause(); }\n",
    );
    watch.until("solve with");
    tree.write("p/solutions/sum.c", SUM);
    let last = watch.until("waiting");
    assert!(
        last.contains("1 problem passed") && !last.contains("error"),
        "{last}"
    );
}
