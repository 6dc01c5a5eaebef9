//! Drives a headless Chromium over its DevTools pipe, with real clicks and keys.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::support::Tree;

const START: &str = r#"[ "$(id -u)" = 0 ] && set -- --no-sandbox
exec chromium "$@" --headless --remote-debugging-pipe --user-data-dir=profile --disable-gpu \
  --no-first-run --disable-background-networking --disable-component-update --disable-sync \
  --host-resolver-rules="MAP * ~NOTFOUND" --window-size=1300,900 3<&0 4>&1 >/dev/null 2>&1"#;

pub struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
}

impl Browser {
    pub fn open(tree: &Tree, file: &str) -> Browser {
        let mut command = tree.command_for("sh");
        let mut process = command
            .args(["-c", START])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Browser {
            process,
            replies,
            session: None,
        };
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attached = browser.call(
            "Target.attachToTarget",
            json!({ "targetId": target["targetId"], "flatten": true }),
        );
        browser.session = Some(attached["sessionId"].clone());
        browser.call("Runtime.enable", json!({}));
        browser.call("Page.enable", json!({}));
        browser.send(
            "Page.navigate",
            json!({ "url": format!("file://{}", tree.path(file).display()) }),
        );
        while browser.receive()["method"] != "Page.loadEventFired" {}
        browser
    }

    fn send(&mut self, method: &str, params: Value) {
        let mut message = json!({ "id": 1, "method": method, "params": params });
        if let Some(session) = &self.session {
            message["sessionId"] = session.clone();
        }
        self.process
            .stdin
            .as_ref()
            .unwrap()
            .write_all(format!("{message}\0").as_bytes())
            .unwrap();
    }

    /// Any error in the page's script fails the test.
    fn receive(&mut self) -> Value {
        let mut message = Vec::new();
        self.replies.read_until(0, &mut message).unwrap();
        assert_eq!(message.pop(), Some(0), "chromium is missing or has stopped");
        let message: Value = serde_json::from_slice(&message).unwrap();
        assert!(
            message["method"] != "Runtime.exceptionThrown" && message["error"].is_null(),
            "{message}"
        );
        message
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.send(method, params);
        std::iter::repeat_with(|| self.receive())
            .find(|message| message["id"] == 1)
            .unwrap()["result"]
            .take()
    }

    /// Evaluates after a frame, so that the events of the last input have been handled.
    pub fn evaluate(&mut self, expression: &str) -> Value {
        let expression = format!(
            "new Promise((done) => requestAnimationFrame(() => setTimeout(done))).then(() => {expression})"
        );
        let params =
            json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        let mut reply = self.call("Runtime.evaluate", params);
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    /// The text of each element that matches.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let all = format!(
            "[...document.querySelectorAll({})].map((it) => it.textContent)",
            json!(selector)
        );
        serde_json::from_value(self.evaluate(&all)).unwrap()
    }

    pub fn click(&mut self, selector: &str) {
        let element = format!("document.querySelector({})", json!(selector));
        self.evaluate(&format!("{element}.scrollIntoView({{ block: 'center' }})"));
        let area = self.evaluate(&format!("{element}.getBoundingClientRect().toJSON()"));
        let [x, y] = ["x", "y"].map(|axis| area[axis].as_f64().unwrap() + 5.0);
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    pub fn press(&mut self, keys: &[&str]) {
        for &key in keys {
            let (key, modifiers) = key.strip_prefix("Ctrl+").map_or((key, 0), |key| (key, 2));
            let code = match key {
                "Tab" => 9,
                "Escape" => 27,
                _ => 0,
            };
            for kind in ["keyDown", "keyUp"] {
                let event = json!({ "type": kind, "key": key, "modifiers": modifiers, "windowsVirtualKeyCode": code });
                self.call("Input.dispatchKeyEvent", event);
            }
            self.evaluate("null");
        }
    }
}

impl Drop for Browser {
    /// Chromium ends when its pipe is closed, which waiting does first.
    fn drop(&mut self) {
        let _ = self.process.wait();
    }
}
