//! Drives headless Chromium through its DevTools pipe, which needs no socket.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::processes::{Started, wait_for};

/// Chromium's flags. They disable host name resolution, so even its background services cannot
/// reach the network.
const FLAGS: &str = "--headless --no-sandbox --disable-gpu --disable-dev-shm-usage --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync --no-proxy-server \
    --host-resolver-rules='MAP * ~NOTFOUND' --remote-debugging-pipe";

pub struct Browser {
    requests: ChildStdin,
    responses: BufReader<ChildStdout>,
    session: Option<String>,
    last_request_id: u64,
    events: Vec<Value>,
    process: Started,
    _profile: TempDir,
}

impl Browser {
    pub fn open(page: &Path) -> Self {
        let profile = TempDir::new().unwrap();
        let line =
            format!("exec chromium {FLAGS} --user-data-dir=\"$HOME\" 3<&0 4>&1 >/dev/null 2>&1");
        let mut command = Command::new("sh");
        command.args(["-c", &line]).env("HOME", profile.path());
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut browser = Self {
            requests: process.stdin.take().unwrap(),
            responses: BufReader::new(process.stdout.take().unwrap()),
            session: None,
            last_request_id: 0,
            events: Vec::new(),
            process: Started(process),
            _profile: profile,
        };
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": target["targetId"], "flatten": true });
        let session = browser.call("Target.attachToTarget", attach);
        browser.session = session["sessionId"].as_str().map(str::to_owned);
        for domain in ["Page", "Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.call("Emulation.setFocusEmulationEnabled", json!({ "enabled": true }));
        browser.resize(1200);
        browser.call("Page.navigate", json!({ "url": format!("file://{}", page.display()) }));
        browser.wait_until("location.protocol == 'file:' && document.readyState == 'complete'");
        browser
    }

    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.send(method, parameters);
        loop {
            let mut bytes = Vec::new();
            self.responses.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "the browser has ended");
            let mut message: Value = serde_json::from_slice(&bytes).unwrap();
            if message["id"] == self.last_request_id {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    fn send(&mut self, method: &str, parameters: Value) {
        self.last_request_id += 1;
        let mut request =
            json!({ "id": self.last_request_id, "method": method, "params": parameters });
        if let Some(session) = &self.session {
            request["sessionId"] = session.as_str().into();
        }
        self.requests.write_all(format!("{request}\0").as_bytes()).ok();
    }

    #[track_caller]
    pub fn eval(&mut self, script: &str) -> Value {
        let parameters =
            json!({ "expression": script, "returnByValue": true, "awaitPromise": true });
        let mut response = self.call("Runtime.evaluate", parameters);
        assert!(response["exceptionDetails"].is_null(), "{script}: {response}");
        response["result"]["value"].take()
    }

    pub fn wait_until(&mut self, condition: &str) {
        wait_for(|| self.eval(condition) == true);
    }

    /// Returns a property, such as `textContent`, of each element that `selector` finds.
    pub fn each(&mut self, selector: &str, property: &str) -> Vec<String> {
        let script = format!(
            "[...document.querySelectorAll({selector:?})].map(element => `${{element.{property}}}`)"
        );
        serde_json::from_value(self.eval(&script)).unwrap()
    }

    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        self.each(selector, "textContent")
    }

    pub fn click(&mut self, selector: &str) {
        self.click_at(selector, 0.5, 0.5);
    }

    /// Clicks with the mouse. `across` and `down` are fractions of the element's width and height.
    pub fn click_at(&mut self, selector: &str, across: f64, down: f64) {
        let point = self.eval(&format!(
            "{{ const element = document.querySelector({selector:?}); element.scrollIntoView({{ block: 'center' }});
            const box = element.getBoundingClientRect();
            [box.x + {across} * box.width, box.y + {down} * box.height] }}"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": point[0], "y": point[1], "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    pub fn press(&mut self, key: &str) {
        let (code, text) = match key {
            " " => (32, " "),
            "Enter" => (13, "\r"),
            "Tab" => (9, ""),
            _ => (0, ""),
        };
        for (kind, text) in [("keyDown", text), ("keyUp", "")] {
            let event =
                json!({ "type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code });
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    pub fn resize(&mut self, width: u32) {
        let screen =
            json!({ "width": width, "height": 900, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", screen);
    }

    /// Asserts that the page has raised no error, opened no dialog and requested nothing but
    /// itself.
    #[track_caller]
    pub fn assert_quiet(&mut self) {
        // Evaluate a dummy expression to receive any pending events.
        self.eval("0");
        let events_of = |method: &'static str| {
            self.events.iter().filter(move |event| event["method"] == method)
        };
        let unexpected_events = [
            "Runtime.exceptionThrown",
            "Runtime.consoleAPICalled",
            "Log.entryAdded",
            "Page.javascriptDialogOpening",
        ];
        let unexpected_events: Vec<_> = unexpected_events.into_iter().flat_map(events_of).collect();
        assert!(unexpected_events.is_empty(), "{unexpected_events:?}");
        let requests: Vec<_> = events_of("Network.requestWillBeSent")
            .map(|event| &event["params"]["request"]["url"])
            .collect();
        assert_eq!(requests.len(), 1, "{requests:?}");
    }
}

impl Drop for Browser {
    /// Asks the browser to close, so that its child processes end before its profile is removed.
    fn drop(&mut self) {
        self.session = None;
        self.send("Browser.close", json!({}));
        std::io::copy(&mut self.responses, &mut std::io::sink()).ok();
        self.process.0.wait().ok();
    }
}
