//! Drives headless Chromium through its DevTools pipe, which needs no socket.

use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Driver, Key, Screen};
use crate::processes::{Started, wait_for};

/// Chromium's flags. They disable host name resolution, so even its background services cannot
/// reach the network.
const FLAGS: &str = "--headless --no-sandbox --disable-gpu --disable-dev-shm-usage --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync --no-proxy-server \
    --host-resolver-rules='MAP * ~NOTFOUND' --remote-debugging-pipe";

pub struct Chromium {
    requests: ChildStdin,
    responses: BufReader<ChildStdout>,
    session: Option<String>,
    last_request_id: u64,
    events: Vec<Value>,
    process: Started,
    _profile: TempDir,
}

impl Chromium {
    pub fn start() -> Self {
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
        browser
    }

    fn call(&mut self, method: &str, parameters: Value) -> Value {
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
}

impl Driver for Chromium {
    fn set_screen(&mut self, screen: Screen) {
        let metrics = json!({ "width": screen.width, "height": 900, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", metrics);
        self.call("Emulation.setScriptExecutionDisabled", json!({ "value": !screen.runs_scripts }));
        let scheme = if screen.is_dark { "dark" } else { "light" };
        let features = json!([{ "name": "prefers-color-scheme", "value": scheme }]);
        self.call("Emulation.setEmulatedMedia", json!({ "features": features }));
    }

    fn navigate(&mut self, url: &str) {
        self.call("Page.navigate", json!({ "url": url }));
        let has_loaded =
            format!("{url:?}.startsWith(location.protocol) && document.readyState == 'complete'");
        wait_for(|| self.eval(&has_loaded) == true);
    }

    fn eval(&mut self, expression: &str) -> Value {
        let parameters =
            json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        let mut response = self.call("Runtime.evaluate", parameters);
        assert!(response["exceptionDetails"].is_null(), "{expression}: {response}");
        response["result"]["value"].take()
    }

    fn click_point(&mut self, x: i64, y: i64) {
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    fn press(&mut self, key: Key) {
        let (name, code, text) = match key {
            Key::Character(character) => {
                (character.into(), character.to_ascii_uppercase().into(), character.into())
            }
            Key::Enter => ("Enter".into(), 13u32, "\r".into()),
            _ => (format!("{key:?}"), 0, String::new()),
        };
        for (kind, text) in [("keyDown", text.as_str()), ("keyUp", "")] {
            let event =
                json!({ "type": kind, "key": name, "text": text, "windowsVirtualKeyCode": code });
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    fn print_to_pdf(&mut self) -> Value {
        let a4_in_inches = json!({ "paperWidth": 8.27, "paperHeight": 11.69 });
        self.call("Page.printToPDF", a4_in_inches)["data"].take()
    }

    fn take_complaints(&mut self) -> Vec<String> {
        // Evaluate a dummy expression to receive any pending events.
        self.eval("0");
        let is_complaint = |event: &Value| match event["method"].as_str().unwrap_or_default() {
            "Runtime.exceptionThrown"
            | "Runtime.consoleAPICalled"
            | "Log.entryAdded"
            | "Page.javascriptDialogOpening" => true,
            "Network.requestWillBeSent" => event["params"]["type"] != "Document",
            _ => false,
        };
        self.events.drain(..).filter(is_complaint).map(|event| event.to_string()).collect()
    }
}

impl Drop for Chromium {
    /// Asks the browser to close, so that its child processes end before its profile is removed.
    fn drop(&mut self) {
        self.session = None;
        self.send("Browser.close", json!({}));
        std::io::copy(&mut self.responses, &mut std::io::sink()).ok();
        self.process.0.wait().ok();
    }
}
